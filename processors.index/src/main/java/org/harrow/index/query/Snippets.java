package org.harrow.index.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.harrow.index.store.Fields;

/** Cuts out the passage of a hit that has the most of what was asked, and marks that. One thread may use it. */
final class Snippets {
    private static final int LENGTH = 160;
    private static final int MAX_WORD = 20;
    private static final int MATCHES_WEIGHED = 300;

    private final IndexSearcher searcher;
    private final List<Weight> wanted = new ArrayList<>();

    private record Match(int start, int end, int part) {}

    Snippets(IndexSearcher searcher, List<Query> parts) throws IOException {
        this.searcher = searcher;
        for (Query part : parts) {
            wanted.add(searcher.createWeight(searcher.rewrite(part), ScoreMode.COMPLETE_NO_SCORES, 1));
        }
    }

    String of(int doc, String text) throws IOException {
        List<Match> all = matches(doc);
        List<Match> best = bestPassage(all);
        int first = best.isEmpty() ? 0 : best.getFirst().start;
        int last = best.stream().mapToInt(Match::end).max().orElse(0);
        int start = wordStart(text, Math.max(0, first - Math.max(0, LENGTH - (last - first)) / 3));
        int end = Math.max(last, start + LENGTH >= text.length() ? text.length() : wordStart(text, start + LENGTH));
        List<Match> shown = all.stream()
                .filter(match -> match.start >= start && match.end <= end)
                .toList();
        StringBuilder snippet = new StringBuilder(start > 0 ? "…" : "");
        int done = start;
        for (int i = 0; i < shown.size(); ) {
            int from = shown.get(i).start;
            int to = shown.get(i++).end;
            while (i < shown.size() && shown.get(i).start <= to + 1) {
                to = Math.max(to, shown.get(i++).end);
            }
            snippet.append(unmarked(text, done, from))
                    .append('«')
                    .append(unmarked(text, from, to))
                    .append('»');
            done = to;
        }
        return snippet.append(unmarked(text, done, end).stripTrailing())
                .append(end < text.length() ? "…" : "")
                .toString();
    }

    private List<Match> matches(int doc) throws IOException {
        LeafReaderContext segment =
                searcher.getLeafContexts().get(ReaderUtil.subIndex(doc, searcher.getLeafContexts()));
        List<Match> all = new ArrayList<>();
        for (int part = 0; part < wanted.size(); part++) {
            Matches matches = wanted.get(part).matches(segment, doc - segment.docBase);
            MatchesIterator each = matches == null ? null : matches.getMatches(Fields.TEXT);
            for (int count = 0; each != null && count < MATCHES_WEIGHED && each.next(); count++) {
                all.add(new Match(each.startOffset(), each.endOffset(), part));
            }
        }
        all.sort(Comparator.comparingInt(Match::start));
        return all;
    }

    /** The matches of the passage with the most parts of the query, and of those the one that has them closest. */
    private static List<Match> bestPassage(List<Match> all) {
        List<Match> best = List.of();
        long bestScore = -1;
        for (int first = 0; first < all.size(); first++) {
            Set<Integer> parts = new HashSet<>();
            int from = all.get(first).start;
            int spread = 0;
            int next = first;
            for (; next < all.size() && (next == first || all.get(next).end - from <= LENGTH * 2 / 3); next++) {
                spread = parts.add(all.get(next).part) ? all.get(next).start - from : spread;
            }
            long score = (long) parts.size() * LENGTH - spread;
            if (score > bestScore) {
                bestScore = score;
                best = all.subList(first, next);
            }
        }
        return best;
    }

    /** The start of the word at this place, or of the character if the script has no spaces. */
    private static int wordStart(String text, int at) {
        for (int start = at; start >= Math.max(0, at - MAX_WORD); start--) {
            if (start == 0 || text.charAt(start - 1) == ' ') {
                return start;
            }
        }
        return Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }

    /** A page's own guillemets must not pass for marks. */
    private static String unmarked(String text, int from, int to) {
        return text.substring(from, to).replace('«', '‹').replace('»', '›');
    }
}
