package org.harrow.extract;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** Reads files that are gzipped in themselves, as sitemaps and SVGZ may be, and not by a content coding. */
public final class Unpacking {
    static final Setting<Long> MAX_SIZE = Setting.of(
            "extract.max-unpacked",
            SettingType.SIZE,
            "256MiB",
            "How much of a gzipped sitemap or SVG file is read for links; the sitemap protocol allows 50 MiB."
                    + " A file with more is annotated linksTrunc:max-unpacked.");

    private Unpacking() {}

    /** The visit's content, unpacked if it starts as gzip does. */
    public static InputStream open(Visit visit) throws IOException {
        InputStream in =
                new BufferedInputStream(visit.capture().orElseThrow().content().open());
        try {
            in.mark(2);
            boolean packed = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            in.reset();
            return packed
                    ? new BufferedInputStream(new Limited(
                            new GZIPInputStream(in), visit.settings().get(MAX_SIZE)))
                    : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Read in blocks only, through a buffer. */
    private static final class Limited extends FilterInputStream {
        private long left;

        Limited(InputStream in, long limit) {
            super(in);
            left = limit;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, Math.clamp(left, 1, Math.max(1, length)));
            left -= Math.max(0, count);
            if (left < 0) {
                throw new LimitReachedException("max-unpacked");
            }
            return count;
        }

        /** Keeps the buffer from reading ahead, which would lose its bytes to a fault that follows them. */
        @Override
        public int available() {
            return 0;
        }
    }
}
