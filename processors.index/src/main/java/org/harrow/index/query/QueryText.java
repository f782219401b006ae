package org.harrow.index.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.harrow.api.control.RefusedException;
import org.harrow.index.store.Fields;
import org.harrow.index.text.WordAnalyzer;

/**
 * Reads a query as people type it into a search box. Whatever is not syntax is text, so there are no syntax errors.
 *
 * @param ranked finds and scores the pages
 * @param wanted the words and phrases to show in a snippet
 */
record QueryText(Query ranked, List<Query> wanted) {
    private static final int MAX_LENGTH = 1000;
    private static final int MAX_TERMS = 200;
    private static final float TITLE_BOOST = 2;
    private static final String QUOTES = "\"“”„«»「」『』";
    private static final Pattern PART =
            Pattern.compile("(?U)(?<not>-)?(?<title>title:)?(?:[%1$s](?<phrase>[^%1$s]*)[%1$s]?|(?<word>[^\\s%1$s]+))"
                    .formatted(QUOTES));

    static QueryText parse(String typed) throws IOException {
        if (typed.length() > MAX_LENGTH || WordAnalyzer.LITERAL.terms(typed).size() > MAX_TERMS) {
            throw new RefusedException(
                    "a query may have up to " + MAX_LENGTH + " characters and " + MAX_TERMS + " words");
        }
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        List<List<Query>> groups = new ArrayList<>();
        List<Query> wanted = new ArrayList<>();
        List<String> plainWords = new ArrayList<>();
        String operator = "";
        for (Matcher match = PART.matcher(typed); match.find(); ) {
            if (Set.of("AND", "OR", "NOT").contains(match.group())) {
                operator = match.group();
                continue;
            }
            Part part = Part.of(match);
            if (part.terms().isEmpty()) {
                continue;
            }
            if (match.group("not") != null || operator.equals("NOT")) {
                all.add(part.anywhere(), BooleanClause.Occur.MUST_NOT);
            } else {
                if (!operator.equals("OR") || groups.isEmpty()) {
                    groups.add(new ArrayList<>());
                }
                groups.getLast().add(part.anywhere());
                wanted.add(part.in(Fields.TEXT));
                plainWords.addAll(part.terms());
            }
            operator = "";
        }
        if (groups.isEmpty()) {
            throw new RefusedException("the query has no word to look for");
        }
        groups.forEach(group -> all.add(anyOf(group), BooleanClause.Occur.MUST));
        // A command line takes the quotes off a phrase, so pages that have the words in a row come first.
        if (groups.size() > 1 && groups.size() == wanted.size()) {
            Part inARow = new Part(plainWords, List.of(), false);
            all.add(new BoostQuery(inARow.anywhere(), 2), BooleanClause.Occur.SHOULD);
        }
        return new QueryText(all.build(), wanted.stream().distinct().toList());
    }

    static Query anyOf(List<Query> queries) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        queries.forEach(query -> any.add(query, BooleanClause.Occur.SHOULD));
        return any.build();
    }

    /**
     * A word or a phrase.
     *
     * @param prefix holds the start of a word, if a star follows it
     */
    private record Part(List<String> terms, List<String> prefix, boolean titleOnly) {
        static Part of(Matcher match) throws IOException {
            String word = match.group("word");
            String text = word == null ? match.group("phrase") : word;
            List<String> terms = WordAnalyzer.STEMMING.terms(text);
            boolean starred = word != null && word.endsWith("*") && terms.size() == 1;
            return new Part(
                    terms, starred ? WordAnalyzer.LITERAL.terms(text) : List.of(), match.group("title") != null);
        }

        Query anywhere() {
            Query inTitle = new BoostQuery(in(Fields.TITLE), TITLE_BOOST);
            return titleOnly ? inTitle : anyOf(List.of(inTitle, in(Fields.TEXT)));
        }

        Query in(String field) {
            if (terms.size() > 1) {
                return new PhraseQuery(field, terms.toArray(String[]::new));
            }
            Query word = new TermQuery(new Term(field, terms.getFirst()));
            return prefix.isEmpty() ? word : anyOf(List.of(word, new PrefixQuery(new Term(field, prefix.getFirst()))));
        }
    }
}
