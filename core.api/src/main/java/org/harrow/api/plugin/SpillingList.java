package org.harrow.api.plugin;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.harrow.api.bulk.Turns;
import org.jspecify.annotations.Nullable;

/**
 * A list of any length in bounded memory. Its end is on the heap, and for an ordinary page that is all of it. Whenever
 * the end outgrows a block it goes to disk, from where one block at a time is loaded, so passing through in order is
 * cheap. Blocks are never overwritten, which lets copies share them. One thread at a time may use it.
 */
final class SpillingList<T> extends AbstractList<T> {
    /** How an element is stored. */
    interface Packing<T> {
        /** About how much of the heap it takes. */
        int weight(T element);

        void write(T element, DataOutput out) throws IOException;

        T read(DataInput in) throws IOException;
    }

    private record Block(int size, Body bytes) {}

    private final Packing<T> packing;
    private final VisitResources resources;
    private final long blockWeight;
    private final List<T> end = new ArrayList<>();
    private long endWeight;
    private @Nullable Spilled spilled;

    SpillingList(Packing<T> packing, VisitResources resources, long blockWeight) {
        this.packing = packing;
        this.resources = resources;
        this.blockWeight = blockWeight;
    }

    /** Makes this list, which must be new, a copy of the other. */
    void copyFrom(SpillingList<T> other) {
        end.addAll(other.end);
        endWeight = other.endWeight;
        if (other.spilled != null) {
            other.spilled.unload();
            spilled = new Spilled();
            spilled.blocks.addAll(other.spilled.blocks);
            spilled.size = other.spilled.size;
        }
    }

    @Override
    public int size() {
        return endStart() + end.size();
    }

    @Override
    public T get(int index) {
        return spilled == null || index >= spilled.size
                ? end.get(index - endStart())
                : spilled.reading(index).get(index - spilled.loadedStart);
    }

    @Override
    public T set(int index, T element) {
        if (spilled != null && index < spilled.size) {
            return spilled.changing(index, 0).set(index - spilled.loadedStart, element);
        }
        T replaced = end.set(index - endStart(), element);
        endWeight += packing.weight(element) - packing.weight(replaced);
        return replaced;
    }

    @Override
    public void add(int index, T element) {
        if (endWeight >= blockWeight) {
            spillEnd();
        }
        if (spilled != null && index < spilled.size) {
            spilled.changing(index, 1).add(index - spilled.loadedStart, element);
        } else {
            end.add(index - endStart(), element);
            endWeight += packing.weight(element);
        }
        modCount++;
    }

    @Override
    public T remove(int index) {
        modCount++;
        if (spilled != null && index < spilled.size) {
            return spilled.changing(index, -1).remove(index - spilled.loadedStart);
        }
        T removed = end.remove(index - endStart());
        endWeight -= packing.weight(removed);
        return removed;
    }

    @Override
    public boolean removeIf(Predicate<? super T> unwanted) {
        int before = size();
        if (spilled != null) {
            spilled.removeIf(unwanted);
        }
        if (end.removeIf(unwanted)) {
            endWeight = end.stream().mapToLong(packing::weight).sum();
        }
        modCount += before - size();
        return size() < before;
    }

    @Override
    public void clear() {
        removeIf(_ -> true);
    }

    private int endStart() {
        return spilled == null ? 0 : spilled.size;
    }

    private void spillEnd() {
        if (spilled == null) {
            spilled = new Spilled();
        }
        spilled.blocks.add(spilled.write(end));
        spilled.size += end.size();
        end.clear();
        endWeight = 0;
    }

    /** The elements before the end. The loaded block's entry in {@link #blocks} is stale while it is changed. */
    private final class Spilled {
        private final List<Block> blocks = new ArrayList<>();
        private int size;
        private @Nullable Spool file;
        private List<T> loaded = List.of();
        private int loadedNumber;
        private int loadedStart;
        private boolean changed;

        List<T> reading(int index) {
            if (index < loadedStart || index >= loadedStart + loaded.size()) {
                Objects.checkIndex(index, size);
                unload();
                loadedStart = 0;
                for (loadedNumber = 0;
                        index >= loadedStart + blocks.get(loadedNumber).size();
                        loadedNumber++) {
                    loadedStart += blocks.get(loadedNumber).size();
                }
                loaded = read(blocks.get(loadedNumber));
            }
            return loaded;
        }

        List<T> changing(int index, int growth) {
            List<T> block = reading(index);
            changed = true;
            size += growth;
            return block;
        }

        void removeIf(Predicate<? super T> unwanted) {
            for (int next = 0; next < size; next += loaded.size()) {
                int before = reading(next).size();
                changed |= loaded.removeIf(unwanted);
                size -= before - loaded.size();
            }
        }

        void unload() {
            if (changed) {
                blocks.set(loadedNumber, write(loaded));
                changed = false;
            }
            loaded = List.of();
        }

        Block write(List<T> elements) {
            try {
                if (file == null) {
                    file = resources.spool();
                    // More than a spool holds in memory.
                    file.expect(Integer.MAX_VALUE);
                }
                long start = file.size();
                DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file));
                for (T element : elements) {
                    packing.write(element, out);
                }
                out.flush();
                return new Block(elements.size(), file.body(start, file.size()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private List<T> read(Block block) {
            Turns.giveWay();
            try (DataInputStream in =
                    new DataInputStream(new BufferedInputStream(block.bytes().open()))) {
                List<T> elements = new ArrayList<>(block.size());
                while (elements.size() < block.size()) {
                    elements.add(packing.read(in));
                }
                return elements;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
