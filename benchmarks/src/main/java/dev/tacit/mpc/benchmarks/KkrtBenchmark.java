package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.psi.Kkrt;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The intersection of two equally large sets that share half their items, in items of one set a second. */
public class KkrtBenchmark extends TwoParties {
    private static final int ITEMS = 1 << 16;

    private final Set<String> offered = items(0);
    private final Set<String> asked = items(ITEMS / 2);

    @Benchmark
    @OperationsPerInvocation(ITEMS)
    public List<Integer> intersect() {
        return play(session -> Kkrt.receive(session, asked).size(), session -> {
            Kkrt.send(session, offered);
            return 0;
        });
    }

    private static Set<String> items(int first) {
        return IntStream.range(first, first + ITEMS).mapToObj(Integer::toString).collect(Collectors.toSet());
    }
}
