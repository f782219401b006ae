package org.harrow.index.text;

import java.io.IOException;
import java.util.Set;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Splits runs of katakana, hangul and Thai into characters, as the tokenizer does with Han and hiragana. A word in these
 * scripts is then found as a phrase of characters: inside compounds, across line breaks, and with no dictionary.
 */
final class CharacterSplitter extends TokenFilter {
    private static final Set<String> UNSPACED = Set.of(
            StandardTokenizer.TOKEN_TYPES[StandardTokenizer.KATAKANA],
            StandardTokenizer.TOKEN_TYPES[StandardTokenizer.HANGUL],
            StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN]);

    /** No such script comes before Thai. */
    private static final char FIRST_UNSPACED = '\u0e00';

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private String run = "";
    private int next;
    private int runStart;
    private int runEnd;

    CharacterSplitter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (next == run.length()) {
            if (!input.incrementToken()) {
                return false;
            }
            if (term.length() < 2 || term.charAt(0) < FIRST_UNSPACED || !UNSPACED.contains(type.type())) {
                return true;
            }
            run = term.toString();
            next = 0;
            runStart = offsets.startOffset();
            runEnd = offsets.endOffset();
        }
        int end = run.offsetByCodePoints(next, 1);
        clearAttributes();
        term.append(run, next, end);
        // Half-width katakana may have been longer before it was folded.
        offsets.setOffset(runStart + next, end == run.length() ? runEnd : runStart + end);
        next = end;
        return true;
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        run = "";
        next = 0;
    }
}
