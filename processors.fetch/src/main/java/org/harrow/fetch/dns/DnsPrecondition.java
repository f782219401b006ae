package org.harrow.fetch.dns;

import java.util.List;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.harrow.fetch.address.AddressRule;
import org.harrow.fetch.net.ProxyServer;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Holds a URI back until its host has been looked up. It also applies the address rule ahead of the fetcher, so that a
 * URI that may not be fetched does not ask for robots.txt, whose failure would bind the URIs of other seeds.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(
        name = "dns-precondition",
        stage = Stage.PRECONDITION,
        before = "robots-precondition",
        required = true,
        bounded = true)
public final class DnsPrecondition implements Processor {
    private AddressBook book;

    @Override
    public List<Setting<?>> settings() {
        return List.of(AddressRule.ALLOW);
    }

    @Override
    @Initializer
    public void start(JobContext job) {
        book = AddressBook.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().isHttp();
    }

    @Override
    public Verdict process(Visit visit) {
        WebUrl url = visit.url();
        if (!url.hasIpHost()
                && !ProxyServer.isUsed(visit.settings())
                && book.answers().current(url.host()).isEmpty()) {
            return visit.require(new Outlink(WebUrl.parse("dns:" + url.host()), Hop.PREREQUISITE, "dns"));
        }
        try {
            book.permitted(visit);
            return Verdict.PROCEED;
        } catch (FetchFault fault) {
            return fault.reportOn(visit);
        }
    }
}
