package org.harrow.api.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.harrow.api.url.WebUrl;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillingListTest {
    private static final long BLOCK_OF_A_FEW_LINKS = 1000;
    private static final Attribute<String> NOTE = Attribute.text("note", Attribute.Inheritance.REDIRECTS);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void itAndItsCopiesActAsArrayListsDo(long seed, @TempDir Path scratch) {
        Random random = new Random(seed);
        VisitResources resources = new VisitResources(scratch);
        var list = new SpillingList<>(LinkPacking.DROPPED, resources, BLOCK_OF_A_FEW_LINKS);
        List<Visit.DroppedLink> model = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            var original = list;
            List<Visit.DroppedLink> before = List.copyOf(model);
            list = new SpillingList<>(LinkPacking.DROPPED, resources, BLOCK_OF_A_FEW_LINKS);
            list.copyFrom(original);
            for (int step = 0; step < 100; step++) {
                List.of(list, model).forEach(change(random, model.size()));
            }
            assertThat(List.copyOf(list)).isEqualTo(model);
            assertThat(List.copyOf(original)).isEqualTo(before);
        }
        assertThat(scratch).isNotEmptyDirectory();
        list.clear();
        assertThat(list).isEmpty();
        resources.close();
        assertThat(scratch).isEmptyDirectory();
    }

    private static Consumer<List<Visit.DroppedLink>> change(Random random, int size) {
        Visit.DroppedLink link = link(random);
        int index = random.nextInt(Math.max(1, size));
        return switch (size == 0 ? -1 : random.nextInt(12)) {
            case 0 -> links -> links.add(index, link);
            case 1 -> links -> links.set(index, link);
            case 2 -> links -> links.remove(index);
            case 3 -> List::removeLast;
            case 4 -> links -> links.removeIf(other -> other.status() == link.status());
            case 5 -> links -> links.subList(index, Math.min(size, index + 8)).clear();
            default -> links -> links.addAll(List.of(link, link, link));
        };
    }

    private static Visit.DroppedLink link(Random random) {
        List<String> starts = List.of("http://example.org/é ", "https://user:word@[::1]:81/?q=", "mailto:someone");
        Outlink link = new Outlink(
                WebUrl.parse(starts.get(random.nextInt(starts.size())) + random.nextInt()),
                List.of(Hop.values()).get(random.nextInt(Hop.values().length)),
                "ü/@href",
                random.nextBoolean(),
                Attributes.NONE);
        return new Visit.DroppedLink(random.nextBoolean() ? link : link.with(NOTE, "x"), -random.nextInt(30), "why");
    }
}
