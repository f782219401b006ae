package org.harrow.fetch.dns;

import java.net.InetAddress;
import java.time.InstantSource;
import java.util.List;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Answers;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.address.AddressRule;
import org.harrow.fetch.net.ProxyServer;

/**
 * Where a job's hosts are. Connections go only to the addresses in here, which are the ones that were archived and
 * checked, so a second DNS answer cannot slip past the address rule. Any thread may use it.
 */
public final class AddressBook {
    private static final long CACHE_BYTES = 8 << 20;

    private final Answers<HostAnswer> answers;
    private final LocalNames localNames;

    private AddressBook(JobContext job) {
        answers = new Answers<>(job.store("dns.v1"), new HostAnswer.Codec(), CACHE_BYTES, InstantSource.system());
        localNames = new LocalNames(job);
    }

    public static AddressBook of(JobContext job) {
        return job.shared(AddressBook.class, () -> new AddressBook(job));
    }

    /**
     * The addresses of the visit's host that the address rule permits. Empty only where a proxy is left to look it up.
     *
     * @throws FetchFault if the host has none
     */
    public List<InetAddress> permitted(Visit visit) throws FetchFault {
        List<InetAddress> addresses = LocalNames.fixed(visit.url(), visit.settings());
        if (addresses.isEmpty()) {
            if (ProxyServer.isUsed(visit.settings())) {
                return addresses;
            }
            addresses = lookedUp(visit.url().host());
        }
        WebUrl seed = visit.candidate().seed().url();
        return AddressRule.permitted(visit, addresses, () -> localNames.lookUp(seed, visit.settings()));
    }

    Answers<HostAnswer> answers() {
        return answers;
    }

    LocalNames localNames() {
        return localNames;
    }

    private List<InetAddress> lookedUp(String host) throws FetchFault {
        return switch (answers.latest(host).orElseGet(() -> new HostAnswer.Failed(host + " was not looked up"))) {
            case HostAnswer.Found found -> found.addresses();
            case HostAnswer.Failed failed -> throw FetchFault.forGood(Status.DNS_PREREQUISITE_FAILED, failed.reason());
        };
    }
}
