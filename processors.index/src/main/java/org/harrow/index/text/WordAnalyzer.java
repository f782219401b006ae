package org.harrow.index.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Makes the terms of a text in any language, since a page's own word on its language cannot be trusted. Case, accents and
 * width are folded, and English endings removed. A change here needs a new format of the index.
 */
public final class WordAnalyzer extends Analyzer {
    /** Any thread may use it. */
    public static final WordAnalyzer STEMMING = new WordAnalyzer(true);

    /** For the start of a word, which has no ending yet. */
    public static final WordAnalyzer LITERAL = new WordAnalyzer(false);

    private final boolean stemming;

    private WordAnalyzer(boolean stemming) {
        this.stemming = stemming;
    }

    /** The terms of something typed, in their order. */
    public List<String> terms(String typed) throws IOException {
        List<String> terms = new ArrayList<>();
        try (TokenStream tokens = tokenStream("", PlainText.of(typed, Integer.MAX_VALUE))) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                terms.add(term.toString());
            }
            tokens.end();
        }
        return terms;
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        StandardTokenizer words = new StandardTokenizer();
        TokenStream folded =
                new ASCIIFoldingFilter(new LowerCaseFilter(new CharacterSplitter(new CJKWidthFilter(words))));
        return new TokenStreamComponents(
                words, stemming ? new KStemFilter(new EnglishPossessiveFilter(folded)) : folded);
    }
}
