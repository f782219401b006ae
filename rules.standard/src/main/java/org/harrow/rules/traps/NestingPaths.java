package org.harrow.rules.traps;

import java.util.Optional;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;

/** Suspects a page that repeats the step that led to it: {@code /a/news/} links to {@code /a/news/news/}. */
final class NestingPaths {
    private NestingPaths() {}

    static Optional<Suspicion> suspect(Visit page) {
        WebUrl url = page.url();
        String path = url.path();
        int name = path.lastIndexOf('/');
        String folder = url.origin() + path.substring(0, name + 1);
        String step = path.substring(Math.max(0, path.lastIndexOf('/', name - 1)));
        if (step.length() < 2) {
            return Optional.empty();
        }
        String appended = path + path.substring(name);
        for (Outlink link : page.outlinks()) {
            if (isBelow(link, folder, url) && repeats(link.url().path(), path, step, appended)) {
                // Numbered folders nest on real sites as well: /2011/11/11/.
                boolean numbered = step.chars().allMatch(c -> c == '/' || Character.isDigit(c));
                return Optional.of(new Suspicion(
                        Trap.onHostOf(url, "a site that answers every path"),
                        numbered ? "numbered" : "",
                        other -> other.pathRelative() || other.url().toString().startsWith(folder),
                        _ -> false,
                        numbered ? Suspicion.Evidence.WORDS_OR_NUMBERS : Suspicion.Evidence.WORDS,
                        Patience.LOOPING));
            }
        }
        return Optional.empty();
    }

    private static boolean isBelow(Outlink link, String folder, WebUrl page) {
        String text = link.url().toString();
        return text.indexOf('/', folder.length()) >= 0
                && (link.pathRelative() || text.startsWith(folder))
                && link.url().host().equals(page.host());
    }

    private static boolean repeats(String linked, String path, String step, String appended) {
        return linked.length() > path.length() && (linked.endsWith(step) || linked.equals(appended));
    }
}
