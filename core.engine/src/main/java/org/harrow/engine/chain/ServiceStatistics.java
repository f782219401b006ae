package org.harrow.engine.chain;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.harrow.api.control.Crawl;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/** How much a service has worked in a launch, over all its versions. Any thread may use it. */
public final class ServiceStatistics {
    private final LongAdder count = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder failures = new LongAdder();

    void ran(long duration) {
        count.increment();
        if (duration > 0) {
            nanos.add(duration);
        }
    }

    void failed() {
        failures.increment();
    }

    public Crawl.Step describe(Offer offer) {
        return new Crawl.Step(
                offer.name(),
                offer.stage(),
                offer.origin().bundle(),
                offer.origin().version().toString(),
                offer.isRequired(),
                count.sum(),
                failures.sum(),
                Duration.ofNanos(nanos.sum()));
    }

    void pack(Packer out) {
        out.number(count.sum()).number(nanos.sum()).number(failures.sum());
    }

    void unpack(Unpacker in) {
        count.add(in.number());
        nanos.add(in.number());
        failures.add(in.number());
    }
}
