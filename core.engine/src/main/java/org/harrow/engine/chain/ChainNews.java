package org.harrow.engine.chain;

import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Tells the operator how a job's chains have changed. For one thread at a time. */
final class ChainNews {
    private final ChainHost host;
    private final Set<String> reported = new HashSet<>();

    ChainNews(ChainHost host) {
        this.host = host;
    }

    void changed(Set<RunningService> before, Collection<RunningService> now) {
        before.stream().filter(RunningService::isRetired).forEach(service -> log(service, "left"));
        now.stream().filter(service -> !before.contains(service)).forEach(service -> log(service, "joined"));
    }

    /** Raises each problem once for as long as it lasts. */
    void broken(Map<Offer, String> offers) {
        Set<String> problems = new HashSet<>();
        offers.forEach((offer, problem) -> {
            problems.add(offer.serial() + problem);
            if (reported.add(offer.serial() + problem)) {
                host.alert(offer + " is not active: " + problem);
            }
        });
        reported.retainAll(problems);
    }

    private void log(RunningService service, String what) {
        Offer offer = service.offer();
        String place = switch (offer.kind()) {
            case PROCESSOR -> offer.stage().chain().name().toLowerCase(Locale.ROOT) + " chain";
            case RULE -> "rules";
            case CANONICALIZER -> "canonicalizers";
            case SEED_MODULE -> "seed modules";
        };
        host.logChange(offer + " " + what + " the " + place);
    }
}
