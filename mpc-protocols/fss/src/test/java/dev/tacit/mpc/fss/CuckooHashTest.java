package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.fss.internal.CuckooBounds;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CuckooHashTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 4, 5, 12, 100, 1000, 100_000})
    void everyItemLiesInOneOfItsThreeDistinctCells(int items) {
        int cells = CuckooHash.cellsFor(items);
        CuckooHash hash = hash(cells);
        int[] candidates = candidates(hash, items);
        int[] table = hash.place(candidates).orElseThrow();
        assertThat(IntStream.of(table)
                        .filter(item -> item != CuckooHash.EMPTY)
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, items).toArray());
        assertThat(IntStream.range(0, cells).filter(cell -> table[cell] != CuckooHash.EMPTY))
                .allMatch(cell -> {
                    Set<Integer> own =
                            Set.copyOf(Ints.asList(candidates).subList(3 * table[cell], 3 * table[cell] + 3));
                    return own.size() == 3 && own.contains(cell);
                });
    }

    @Test
    void everyOrderedTripleOfCellsIsAsLikely() {
        int[] candidates = candidates(hash(5), 60_000);
        Map<List<Integer>, Long> counts = Lists.partition(Ints.asList(candidates), 3).stream()
                .collect(Collectors.groupingBy(triple -> triple, Collectors.counting()));
        assertThat(counts.values()).hasSize(5 * 4 * 3).allMatch(count -> count > 870 && count < 1130);
    }

    @Test
    void tablesMeetBothBounds() {
        for (int items = 4; items < CuckooHash.MAX_ITEMS; items += 1 + items / 20) {
            int cells = CuckooHash.cellsFor(items);
            assertThat(Math.max(CuckooBounds.fittedFailure(items, cells), CuckooBounds.subsetBound(items, cells)))
                    .isLessThanOrEqualTo(0x1p-40);
        }
        assertThat(IntStream.of(3, 4, 12, 100, 1000, 1 << 24).map(CuckooHash::cellsFor))
                .containsExactly(3, 48, 84, 230, 1484, 26_354_494);
    }

    /** The failures of these seeded trials are the ones in the manual. */
    @ParameterizedTest
    @CsvSource({
        "4, 5, 40000, 46",
        "12, 16, 40000, 129",
        "128, 150, 4000, 18",
        "1024, 1120, 500, 151",
        "1024, 1160, 2000, 0"
    })
    void weakTablesFailLessOftenThanTheFormulaSays(int items, int cells, int trials, int failures) {
        long failed = Stream.generate(() -> hash(cells))
                .limit(trials)
                .filter(hash -> hash.place(candidates(hash, items)).isEmpty())
                .count();
        assertThat(failed).isEqualTo(failures);
        assertThat((double) failed / trials).isLessThan(CuckooBounds.fittedFailure(items, cells));
    }

    private CuckooHash hash(int cells) {
        byte[] key = new byte[16];
        random.nextBytes(key);
        return new CuckooHash(Kernel.fastest(), key, cells);
    }

    private static int[] candidates(CuckooHash hash, int count) {
        try (Buffer items = Buffer.allocate(16 * count)) {
            IntStream.range(0, count).forEach(item -> items.putLong(16 * item, item));
            return hash.candidates(items);
        }
    }
}
