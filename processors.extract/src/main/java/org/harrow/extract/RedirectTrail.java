package org.harrow.extract;

import java.util.ArrayList;
import java.util.List;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/**
 * What a chain of redirects remembers, so that a site which sets a cookie and sends the client back to where it started
 * is asked again, although that URL has been seen.
 *
 * @param returns how often the chain has gone back, which bounds a loop that sets cookies for ever
 * @param cookieSet whether a cookie was set since it last did
 * @param marks short hashes of its latest URLs; a false match costs one needless fetch
 */
record RedirectTrail(int returns, boolean cookieSet, List<String> marks) {
    private static final Attribute<RedirectTrail> ATTRIBUTE =
            new Attribute<>("trail1", Attribute.Inheritance.REDIRECTS, RedirectTrail::parse);
    private static final RedirectTrail EMPTY = new RedirectTrail(0, false, List.of());
    private static final int MAX_RETURNS = 3;
    private static final int MAX_MARKS = 8;

    /** The redirect with the visit added to its trail, and forced if it is a return that a new cookie may let in. */
    static Outlink extend(Visit visit, Outlink redirect) {
        RedirectTrail trail = visit.candidate().attributes().get(ATTRIBUTE).orElse(EMPTY);
        List<String> marks = new ArrayList<>(trail.marks);
        marks.add(mark(visit.url()));
        if (marks.size() > MAX_MARKS) {
            marks.remove(1);
        }
        boolean cookieSet = trail.cookieSet
                || visit.capture().orElseThrow().headers().first("Set-Cookie").isPresent();
        if (cookieSet && trail.returns < MAX_RETURNS && marks.contains(mark(redirect.url()))) {
            return redirect.with(ATTRIBUTE, new RedirectTrail(trail.returns + 1, false, marks))
                    .with(Attribute.FORCE_FETCH, true);
        }
        return redirect.with(ATTRIBUTE, new RedirectTrail(trail.returns, cookieSet, marks));
    }

    private static String mark(WebUrl url) {
        return Integer.toUnsignedString(url.toString().hashCode(), Character.MAX_RADIX);
    }

    private static RedirectTrail parse(String text) {
        return new RedirectTrail(
                text.charAt(0) - '0',
                text.charAt(1) == 'c',
                List.of(text.substring(2).split(",", -1)));
    }

    @Override
    public String toString() {
        return returns + (cookieSet ? "c" : "-") + String.join(",", marks);
    }
}
