package org.harrow.engine.chain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Sorts services by stage, then by what they run before and after, then by name. */
final class Ordering {
    private Ordering() {}

    /**
     * The order; or, if the constraints contradict each other, the services that they tie together.
     *
     * @param cycle empty if there is an order
     */
    record Outcome(List<Offer> order, List<Offer> cycle) {}

    /** The offers are of one kind, and their names differ. */
    static Outcome sort(Collection<Offer> offers) {
        List<Offer> left = new ArrayList<>(offers);
        left.sort(Comparator.comparing(Offer::stage).thenComparing(Offer::name));
        List<Offer> order = new ArrayList<>();
        while (!left.isEmpty()) {
            Optional<Offer> next = left.stream()
                    .filter(offer -> predecessor(offer, left).isEmpty())
                    .findFirst();
            if (next.isEmpty()) {
                return new Outcome(List.of(), cycleIn(left));
            }
            order.add(next.get());
            left.removeIf(offer -> offer.name().equals(next.get().name()));
        }
        return new Outcome(order, List.of());
    }

    private static List<Offer> cycleIn(List<Offer> stuck) {
        List<Offer> path = new ArrayList<>();
        Offer at = stuck.getFirst();
        while (!path.contains(at)) {
            path.add(at);
            at = predecessor(at, stuck).orElseThrow();
        }
        return path.subList(path.indexOf(at), path.size()).reversed();
    }

    private static Optional<Offer> predecessor(Offer offer, List<Offer> among) {
        return among.stream()
                .filter(other -> other.placement().before().contains(offer.name())
                        || offer.placement().after().contains(other.name())
                        || other.stage().compareTo(offer.stage()) < 0)
                .findFirst();
    }
}
