package org.harrow.fetch.dns;

import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.Initializer;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Keeps why a lookup failed, for the URIs that wait for it. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "dns-review", stage = Stage.REVIEW, required = true, bounded = true)
public final class DnsReview implements Processor {
    private AddressBook book;

    @Override
    @Initializer
    public void start(JobContext job) {
        book = AddressBook.of(job);
    }

    @Override
    public boolean handles(Visit visit) {
        return visit.url().scheme().equals("dns")
                && visit.candidate().role() == Role.PREREQUISITE
                && visit.capture().isEmpty();
    }

    @Override
    public Verdict process(Visit visit) {
        HostAnswer failed = new HostAnswer.Failed(FetchFault.causeOf(visit));
        visit.onDone(done -> book.answers().keepFailure(done.url().host(), failed));
        return Verdict.PROCEED;
    }
}
