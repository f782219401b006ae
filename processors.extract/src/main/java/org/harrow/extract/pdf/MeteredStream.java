package org.harrow.extract.pdf;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.DecodeOptions;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.io.RandomAccessReadView;
import org.jspecify.annotations.Nullable;

/** A stream of objects, cross-references, content or fonts that is decoded against a budget; PDFBox's own would unpack any bomb. */
final class MeteredStream extends COSStream {
    private static final Set<COSName> FILTERS =
            Set.of(COSName.FLATE_DECODE, COSName.ASCII85_DECODE, COSName.ASCII_HEX_DECODE, COSName.LZW_DECODE);
    static final int HEAP_PER_DECODED_BYTE = 32;
    private static final int HEAP_PER_REFERENCE = 200;
    private static final int MAX_PREDICTOR_FACTOR = 128;

    private final Budget budget;
    private int decodedSize;

    MeteredStream(RandomAccessReadView raw, Budget budget) throws IOException {
        super(null, raw);
        this.budget = budget;
    }

    @Override
    public RandomAccessRead createView() throws IOException {
        return new RandomAccessReadBuffer(decoded());
    }

    /** Only PDFBox can make such a stream, so it gets the bytes as those of a stream without filters. */
    @Override
    public COSInputStream createInputStream(DecodeOptions options) throws IOException {
        byte[] bytes = decoded();
        return new COSStream(null, new RandomAccessReadView(new RandomAccessReadBuffer(bytes), 0, bytes.length))
                .createInputStream();
    }

    private byte[] decoded() throws IOException {
        budget.settle();
        checkPredictors();
        byte[] bytes;
        try (InputStream raw = createRawInputStream()) {
            bytes = raw.readAllBytes();
        }
        List<? extends COSBase> filters = asList(getFilters());
        if (filters.isEmpty()) {
            budget.spend((long) bytes.length * HEAP_PER_DECODED_BYTE);
        }
        for (int i = 0; i < filters.size(); i++) {
            if (!(filters.get(i) instanceof COSName name && FILTERS.contains(name))) {
                throw new IOException("the PDF's structure has the unusual filter " + filters.get(i));
            }
            var decoded = new MeteredBytes();
            FilterFactory.INSTANCE.getFilter(name).decode(new ByteArrayInputStream(bytes), decoded, this, i);
            bytes = decoded.toByteArray();
        }
        payForReferences(bytes.length);
        decodedSize = bytes.length;
        return bytes;
    }

    /** What the last decoding came to is no longer in use. */
    void release() {
        budget.refund((long) decodedSize * HEAP_PER_DECODED_BYTE);
        decodedSize = 0;
    }

    /** A predictor allocates its rows, whose size is the product of these, before it decodes anything. */
    private void checkPredictors() throws IOException {
        for (COSBase entry : asList(getDictionaryObject(COSName.DP, COSName.DECODE_PARMS))) {
            COSBase resolved = entry instanceof COSObject reference ? reference.getObject() : entry;
            for (COSName factor : List.of(COSName.COLUMNS, COSName.COLORS, COSName.BITS_PER_COMPONENT)) {
                if (resolved instanceof COSDictionary parameters
                        && Math.abs(parameters.getLong(factor)) > MAX_PREDICTOR_FACTOR) {
                    throw new IOException("the PDF's structure has an absurd predictor");
                }
            }
        }
    }

    /** A cross-reference can be one byte wide, and one of no width would be read for ever. */
    private void payForReferences(int size) throws IOException {
        COSArray widths = getCOSArray(COSName.W);
        if (widths != null) {
            int width = widths.getInt(0, 0) + widths.getInt(1, 0) + widths.getInt(2, 0);
            if (width <= 0) {
                throw new IOException("the PDF's cross-references have no width");
            }
            budget.spend((long) (size / width) * HEAP_PER_REFERENCE);
        }
    }

    private static List<? extends COSBase> asList(@Nullable COSBase oneOrMany) {
        return switch (oneOrMany) {
            case null -> List.of();
            case COSArray array -> array.toList();
            default -> List.of(oneOrMany);
        };
    }

    private final class MeteredBytes extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int b) {
            budget.spend(HEAP_PER_DECODED_BYTE);
            super.write(b);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            budget.spend((long) length * HEAP_PER_DECODED_BYTE);
            super.write(bytes, offset, length);
        }
    }
}
