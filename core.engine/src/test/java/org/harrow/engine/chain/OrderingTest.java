package org.harrow.engine.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.harrow.api.plugin.Stage;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Version;

class OrderingTest {
    @Test
    void theOrderMeetsEveryConstraintWhateverTheOrderOfArrival() {
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            List<String> possible = new ArrayList<>(
                    IntStream.range(0, 12).mapToObj(number -> "s" + number).toList());
            Collections.shuffle(possible, random);
            List<Offer> offers = new ArrayList<>();
            for (int i = 0; i < possible.size(); i++) {
                List<String> later = possible.stream()
                        .skip(i + 1)
                        .filter(_ -> random.nextInt(6) == 0)
                        .toList();
                List<String> earlier = possible.stream()
                        .limit(i)
                        .filter(_ -> random.nextInt(6) == 0)
                        .toList();
                offers.add(offer(possible.get(i), i < 6 ? Stage.FETCH : Stage.EXTRACT, later, earlier));
            }
            List<Offer> order = Ordering.sort(offers).order();
            List<String> names = order.stream().map(Offer::name).toList();
            assertThat(order).hasSize(12).isSortedAccordingTo(Comparator.comparing(Offer::stage));
            for (Offer offer : offers) {
                offer.placement().before().forEach(other -> assertThat(names).containsSubsequence(offer.name(), other));
                offer.placement().after().forEach(other -> assertThat(names).containsSubsequence(other, offer.name()));
            }
            Collections.shuffle(offers, random);
            assertThat(Ordering.sort(offers).order()).isEqualTo(order);
        }
    }

    @Test
    void tiesGoByNameAndAbsentNamesAreIgnored() {
        List<Offer> offers = List.of(
                offer("b", Stage.EXTRACT, List.of("absent"), List.of()),
                offer("a", Stage.EXTRACT, List.of(), List.of("absent")));
        assertThat(Ordering.sort(offers).order()).extracting(Offer::name).containsExactly("a", "b");
    }

    @Test
    void aContradictionNamesOnlyTheServicesInIt() {
        List<Offer> offers = List.of(
                offer("bystander", Stage.WRITE, List.of(), List.of()),
                offer("early", Stage.FETCH, List.of(), List.of("late")),
                offer("late", Stage.EXTRACT, List.of(), List.of()));
        assertThat(Ordering.sort(offers).cycle()).extracting(Offer::name).containsExactlyInAnyOrder("early", "late");
    }

    private static Offer offer(String name, Stage stage, List<String> before, List<String> after) {
        Offer.Placement placement = new Offer.Placement(name, stage, before, after, false, true, false);
        return new Offer(
                Offer.Kind.PROCESSOR,
                placement,
                new Offer.Origin("test", Version.emptyVersion, true),
                1,
                List.of(),
                "",
                null);
    }
}
