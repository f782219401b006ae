package org.harrow.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.harrow.api.plugin.Visit;
import org.harrow.api.spi.PdfText;
import org.harrow.extract.pdf.PdfTextService;
import org.harrow.testkit.Captures;
import org.junit.jupiter.api.Test;

class PdfTextTest extends Extraction {
    private static final String HELVETICA = "/Subtype/Type1/BaseFont/Helvetica";

    @Test
    void readsTitleAndPagesOfAnEncryptedFileWithAnEmbeddedFont() throws IOException {
        PdfText.Text text = read(written("Größe des Ackers", "Вторая страница"), 1000);

        assertThat(text.title()).isEqualTo("Feldbuch");
        assertThat(text.body()).containsSubsequence("Größe des Ackers", "Вторая страница");
        assertThat(text.problem()).isEmpty();
    }

    @Test
    void stopsAtTheLengthAskedFor() throws IOException {
        assertThat(read(written("first page", "second page"), 5).body().strip()).isEqualTo("first");
    }

    @Test
    void readsJapaneseInAFontThatIsNotEmbedded() throws IOException {
        String font =
                "/Subtype/Type0/BaseFont/Ryumin/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0"
                        + "/BaseFont/Ryumin/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]";

        assertThat(read(typed(font, "", "BT /F 12 Tf <93fa967b> Tj ET"), 100).body())
                .contains("日本");
    }

    @Test
    void aBombInThePagesContentIsNotUnpacked() throws IOException {
        String bomb = PdfLinksTest.deflated(PdfLinksTest.deflated("[]".repeat(1 << 19), 32), 1);

        assertThat(read(typed(HELVETICA, "/Filter[/FlateDecode/FlateDecode]", bomb), 100)
                        .problem())
                .contains("heap");
        assertThat(read(typed(HELVETICA, "/Filter/FlateDecode", PdfLinksTest.deflated("[]".repeat(1 << 19), 32)), 100)
                        .problem())
                .contains("heap");
    }

    @Test
    void namesWhyAFileCannotBeRead() {
        assertThatThrownBy(() -> read("Not found".getBytes(ISO_8859_1), 100)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> read(written("late"), 100, Duration.ZERO)).hasMessageContaining("pdf-timeout");
    }

    private PdfText.Text read(byte[] file, int maxChars) throws IOException {
        return read(file, maxChars, Duration.ofMinutes(2));
    }

    private PdfText.Text read(byte[] file, int maxChars, Duration timeout) throws IOException {
        Visit visit = job.visit(PAGE);
        visit.fetched(Captures.of(200, file, "Content-Type: application/pdf"));
        return new PdfTextService().read(visit, maxChars, timeout);
    }

    private static byte[] typed(String font, String filter, String content) {
        return ("%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
                        + "3 0 obj <</Type/Page/Contents 4 0 R/Resources<</Font<</F<</Type/Font" + font
                        + ">>>>>>>> endobj\n"
                        + "4 0 obj <<" + filter + "/Length " + content.length() + ">>\nstream\n" + content
                        + "\nendstream endobj\ntrailer <</Root 1 0 R>>\n")
                .getBytes(ISO_8859_1);
    }

    private static byte[] written(String... pages) throws IOException {
        try (var document = new PDDocument();
                InputStream file = PDDocument.class.getResourceAsStream(
                        "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf")) {
            PDFont font = PDType0Font.load(document, file);
            for (String text : pages) {
                var page = new PDPage();
                document.addPage(page);
                try (var content = new PDPageContentStream(document, page)) {
                    content.beginText();
                    content.setFont(font, 12);
                    content.showText(text);
                    content.endText();
                }
            }
            document.getDocumentInformation().setTitle("Feldbuch");
            document.protect(new StandardProtectionPolicy("owner", "", new AccessPermission()));
            var bytes = new ByteArrayOutputStream();
            document.save(bytes);
            return bytes.toByteArray();
        }
    }
}
