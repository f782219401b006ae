package org.harrow.extract.pdf;

import java.io.IOException;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSDocument;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdfparser.COSParser;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.harrow.api.plugin.Body;

/** PDFBox's parser of a file's objects, with its repairs and its decryption, kept within a budget. */
final class MeteredParser extends COSParser {
    MeteredParser(Body body, Budget budget) throws IOException {
        super(new MeteredSource(body, budget), "", null, null);
        document = new COSDocument(this) {
            @Override
            public COSStream createCOSStream(COSDictionary dictionary, long start, long length) throws IOException {
                var stream = new MeteredStream(createRandomAccessReadView(start, length), budget);
                dictionary.forEach(stream::setItem);
                stream.setKey(dictionary.getKey());
                return stream;
            }
        };
    }

    /** The root of the file's objects, which are parsed as they are reached. */
    COSDictionary catalog() throws IOException {
        COSDictionary catalog = parsePDFHeader() ? retrieveTrailer().getCOSDictionary(COSName.ROOT) : null;
        if (catalog == null) {
            throw new IOException("the file is no PDF, or has no catalog");
        }
        return catalog;
    }

    /** The file as a document with pages. It holds nothing that must be closed. */
    PDDocument pages() throws IOException {
        var _ = catalog();
        return new PDDocument(document);
    }
}
