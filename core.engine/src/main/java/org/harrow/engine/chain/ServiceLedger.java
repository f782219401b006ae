package org.harrow.engine.chain;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.harrow.engine.state.CrawlState;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** What a launch remembers of its services: which it relies on, and how much each has worked. Any thread may use it. */
final class ServiceLedger {
    private static final String RECORD = "services";

    private final Map<String, ServiceStatistics> statistics = new ConcurrentHashMap<>();
    private volatile Set<String> reliedOn = Set.of();
    private byte[] stored = new byte[0];

    ServiceLedger(CrawlState state) {
        state.recall(RECORD).ifPresent(this::unpack);
        state.beforeCommit(() -> {
            Packer record = pack();
            if (!Arrays.equals(record.toBytes(), stored)) {
                stored = record.toBytes();
                state.remember(RECORD, record);
            }
        });
    }

    ServiceStatistics statistics(String service) {
        return statistics.computeIfAbsent(service, _ -> new ServiceStatistics());
    }

    Set<String> everUsed() {
        return Set.copyOf(statistics.keySet());
    }

    Set<String> reliedOn() {
        return reliedOn;
    }

    void relyOn(Set<String> services) {
        reliedOn = Set.copyOf(services);
    }

    private Packer pack() {
        Map<String, ServiceStatistics> all = new TreeMap<>(statistics);
        Packer out = new Packer().number(all.size());
        all.forEach((name, work) -> work.pack(out.text(name).flag(reliedOn.contains(name))));
        return out;
    }

    private void unpack(Unpacker in) {
        Set<String> required = new HashSet<>();
        for (int left = in.integer(); left > 0; left--) {
            String name = in.text();
            if (in.flag()) {
                required.add(name);
            }
            statistics(name).unpack(in);
        }
        reliedOn = required;
    }
}
