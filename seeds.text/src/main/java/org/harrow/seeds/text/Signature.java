package org.harrow.seeds.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** What a file is, by its first bytes. */
enum Signature {
    TEXT,
    GZIP,
    /** A zip or OLE2 container, as spreadsheets and word processors save. */
    OFFICE;

    static Signature of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String magic = HexFormat.of().formatHex(in.readNBytes(4));
            if (magic.startsWith("1f8b")) {
                return GZIP;
            }
            return magic.equals("504b0304") || magic.equals("d0cf11e0") ? OFFICE : TEXT;
        }
    }
}
