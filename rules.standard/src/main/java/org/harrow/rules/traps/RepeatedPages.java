package org.harrow.rules.traps;

import java.util.List;
import java.util.ListIterator;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Follows no relative links from a page that is, byte for byte, the page that led to it. A server that gives one page for
 * every path would otherwise get each link again under each folder that the others make.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "repeated-pages", stage = Stage.REVIEW, required = true, bounded = true)
public final class RepeatedPages extends TrapProcessor {
    /** The end of the linking page's digest, then a hash of its folder. Only links to another folder carry it. */
    private static final Attribute<String> LINKED_FROM = Attribute.text("from", Attribute.Inheritance.REDIRECTS);

    private static final int DIGEST_CHARACTERS = 10;

    @Override
    public List<Setting<?>> settings() {
        return List.of(Trap.ALLOW);
    }

    @Override
    public Verdict process(Visit page) {
        WebUrl url = page.url();
        String path = url.path();
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        String digest = page.capture().orElseThrow().payloadDigest();
        String content = digest.substring(digest.length() - DIGEST_CHARACTERS);
        String mark = content + Integer.toUnsignedString(folder.hashCode(), Character.MAX_RADIX);

        // In the same folder, as for "/" and "/index.html", relative links lead where they led before.
        String from = page.candidate().attributes().get(LINKED_FROM).orElse("");
        if (from.startsWith(content) && !from.equals(mark)) {
            cut(page, Trap.onHostOf(url, "a site that answers every path"), Outlink::pathRelative);
        }
        markLinks(page, url.origin() + folder, Attributes.NONE.with(LINKED_FROM, mark));
        return Verdict.PROCEED;
    }

    private static void markLinks(Visit page, String folder, Attributes mark) {
        String site = page.url().origin() + "/";
        // Where /docs and /docs/ are one page, the relative links are meant for the second.
        String withSlash = page.url() + "/";
        for (ListIterator<Outlink> links = page.outlinks().listIterator(); links.hasNext(); ) {
            Outlink link = links.next();
            String text = link.url().toString();
            boolean sameFolder = text.startsWith(folder) && text.indexOf('/', folder.length()) < 0;
            if (!sameFolder && text.startsWith(site) && !text.equals(withSlash)) {
                links.set(new Outlink(
                        link.url(),
                        link.hop(),
                        link.context(),
                        link.pathRelative(),
                        link.attributes().with(mark)));
            }
        }
    }
}
