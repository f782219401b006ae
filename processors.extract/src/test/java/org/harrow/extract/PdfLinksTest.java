package org.harrow.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PdfLinksTest extends Extraction {
    /** It has no cross-reference table, and its page tree and bookmarks run in circles. */
    private static final String TYPED = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R/Outlines<</First 4 0 R>>/URI<</Base(/papers/)>>>> endobj
            2 0 obj <</Type/Pages/Kids[3 0 R 2 0 R]>> endobj
            3 0 obj <</Type/Page/Annots[<</A<</S/URI/URI(a\\(1\\))>>>><</A<</S/GoToR/F(b.pdf)>>>>]>> endobj
            4 0 obj <</A<</S/URI/URI<FEFF002F00E9>>>/Next 4 0 R>> endobj
            trailer <</Root 1 0 R>>
            """;

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "true, 128", "true, 256"})
    void findsLinksInPackedAndEncryptedFiles(boolean packed, int keyLength) throws IOException {
        assertThat(links(pdf(written(packed, keyLength)))).containsExactly("L /1", "L /2");
    }

    @Test
    void repairsAFileAndReadsBookmarksAndLinksToOtherFiles() throws IOException {
        assertThat(links("application/pdf", TYPED)).containsExactly("L /papers/a(1)", "L /papers/b.pdf", "L /%C3%A9");
    }

    @Test
    void whatIsNoPdfIsMarked() throws IOException {
        assertThat(pdf("Not found".getBytes(ISO_8859_1)).annotations()).containsExactly("linksTrunc:unreadable");
    }

    @Test
    void damagedFilesEndWithoutAnException() throws IOException {
        var random = new Random(1);
        int withLinks = 0;
        for (byte[] whole : List.of(written(false, 0), written(true, 0), TYPED.getBytes(ISO_8859_1))) {
            for (int round = 0; round < Integer.getInteger("fuzz.rounds", 200); round++) {
                byte[] damaged = whole.clone();
                for (int i = random.nextInt(4); i >= 0; i--) {
                    damaged[random.nextInt(damaged.length)] = (byte) "09-[]<>()/ R".charAt(random.nextInt(12));
                }
                withLinks += pdf(damaged).outlinks().isEmpty() ? 0 : 1;
                job.close();
            }
        }
        assertThat(withLinks).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /Type/XRef/W[1 2 1]/Size 99999999                                       | heap
            /Type/ObjStm/N 1/First 4                                                | heap
            /Type/XRef/W[1 2 1]/Size 9/DecodeParms<</Predictor 12/Columns 99999999>> | unreadable
            """)
    void aBombIsNotUnpacked(String dictionary, String cause) throws IOException {
        String bomb = deflated(deflated("\0".repeat(1 << 20), 32), 1);

        Visit visit = pdf(("%PDF-1.5\n1 0 obj <<" + dictionary + "/Filter[/FlateDecode/FlateDecode]/Length "
                        + bomb.length() + ">>\nstream\n" + bomb + "\nendstream endobj\nstartxref\n9\n%%EOF")
                .getBytes(ISO_8859_1));

        assertThat(visit.annotations()).containsExactly("linksTrunc:" + cause);
    }

    @Test
    void readingStopsAtItsTimeLimit() throws IOException {
        job.set("extract.pdf-timeout", "0s");

        assertThat(pdf(written(true, 0)).annotations()).containsExactly("linksTrunc:pdf-timeout");
    }

    private Visit pdf(byte[] file) throws IOException {
        return extract(job.visit(PAGE), Captures.of(200, file, "Content-Type: application/pdf"));
    }

    static String deflated(String bytes, int times) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(packed)) {
            for (int i = 0; i < times; i++) {
                out.write(bytes.getBytes(ISO_8859_1));
            }
        }
        return packed.toString(ISO_8859_1);
    }

    private static byte[] written(boolean packed, int keyLength) throws IOException {
        try (var document = new PDDocument()) {
            for (String url : List.of(ORIGIN + "/1", "/2")) {
                var action = new PDActionURI();
                action.setURI(url);
                var link = new PDAnnotationLink();
                link.setAction(action);
                var page = new PDPage();
                page.setAnnotations(List.of(link));
                document.addPage(page);
            }
            if (keyLength > 0) {
                var policy = new StandardProtectionPolicy("owner", "", new AccessPermission());
                policy.setEncryptionKeyLength(keyLength);
                document.protect(policy);
            }
            var file = new ByteArrayOutputStream();
            document.save(file, packed ? CompressParameters.DEFAULT_COMPRESSION : CompressParameters.NO_COMPRESSION);
            return file.toByteArray();
        }
    }
}
