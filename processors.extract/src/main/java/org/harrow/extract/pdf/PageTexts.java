package org.harrow.extract.pdf;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.OperatorName;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.harrow.api.plugin.Body;
import org.harrow.api.spi.PdfText;

/** PDFBox's text stripper, kept within a budget. What a page took is given back when the page is done. */
final class PageTexts extends PDFTextStripper {
    private static final int HEAP_PER_GLYPH = 400;
    private static final int HEAP_PER_SAVED_STATE = 1024;

    static {
        FontMappers.set(new StandInFont());
    }

    private final Budget budget;
    private final int maxChars;
    private final StringWriter text = new StringWriter();
    private long spentOnPage;
    private int glyphs;
    private String problem = "";

    private PageTexts(Budget budget, int maxChars) {
        this.budget = budget;
        this.maxChars = maxChars;
    }

    static PdfText.Text read(Body body, Budget budget, int maxChars) throws IOException {
        PDDocument document = new MeteredParser(body, budget).pages();
        String title = Objects.toString(document.getDocumentInformation().getTitle(), "");
        PageTexts pages = new PageTexts(budget, maxChars);
        try {
            pages.writeText(document, pages.text);
        } catch (UncheckedIOException e) {
            pages.problem = String.valueOf(PdfExtractor.asIoException(e).getMessage());
        }
        return new PdfText.Text(title, pages.text.toString(), pages.problem);
    }

    @Override
    public void processPage(PDPage page) {
        if (glyphs >= maxChars) {
            return;
        }
        try {
            super.processPage(new MeteredPage(page));
        } catch (IOException e) {
            problem = problem.isEmpty() ? "page " + getCurrentPageNo() + ": " + e.getMessage() : problem;
        }
        budget.refund(spentOnPage);
        spentOnPage = 0;
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        spend(operator.getName().equals(OperatorName.SAVE) ? HEAP_PER_SAVED_STATE : 0);
        super.processOperator(operator, operands);
    }

    /** A letterhead is decoded anew for every page. */
    @Override
    public void showForm(PDFormXObject form) throws IOException {
        super.showForm(form);
        if (form.getCOSObject() instanceof MeteredStream stream) {
            stream.release();
        }
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        if (glyphs < maxChars) {
            glyphs++;
            spend(HEAP_PER_GLYPH);
            super.processTextPosition(glyph);
        }
    }

    private void spend(long heapBytes) {
        spentOnPage += heapBytes;
        budget.spend(heapBytes);
        budget.tick();
    }

    /** PDFBox would inflate a page's content by itself, past the stream's meter. */
    private final class MeteredPage extends PDPage {
        private final PDPage page;

        MeteredPage(PDPage page) {
            super(page.getCOSObject());
            this.page = page;
        }

        @Override
        public RandomAccessRead getContentsForStreamParsing() throws IOException {
            RandomAccessRead content = getContentsForRandomAccess();
            spentOnPage += content.length() * MeteredStream.HEAP_PER_DECODED_BYTE;
            return content;
        }

        /** These have the document's cache of fonts. */
        @Override
        public PDResources getResources() {
            return page.getResources();
        }
    }
}
