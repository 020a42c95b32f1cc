package dev.tacit.mpc.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.IntMath;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The search against trying everything. */
class EliminationTest {
    private static final int VARIABLES = 8;
    private static final int STATES = 3;

    private record Edge(int first, int second, double[] costs) {}

    @Test
    void isExactWithinItsLimitAndNeverWorseThanItsStartBeyond() {
        Random random = new Random(5);
        for (int trial = 0; trial < 50; trial++) {
            List<Edge> edges = Stream.generate(() -> new Edge(
                            random.nextInt(VARIABLES),
                            random.nextInt(VARIABLES),
                            random.ints(STATES * STATES, 0, 100)
                                    .asDoubleStream()
                                    .toArray()))
                    .filter(edge -> edge.first != edge.second)
                    .limit(4 + trial / 2)
                    .toList();
            int[] start = random.ints(VARIABLES, 0, STATES).toArray();
            double least = IntStream.range(0, IntMath.pow(STATES, VARIABLES))
                    .mapToDouble(all -> cost(
                            edges,
                            IntStream.range(0, VARIABLES)
                                    .map(i -> all / IntMath.pow(STATES, i) % STATES)
                                    .toArray()))
                    .min()
                    .orElseThrow();
            assertThat(cost(edges, solve(edges, start, 10_000))).isEqualTo(least);
            assertThat(cost(edges, solve(edges, start, 9))).isBetween(least, cost(edges, start));
        }
    }

    private static int[] solve(List<Edge> edges, int[] start, int limit) {
        Elimination problem = new Elimination(limit);
        IntStream.of(start).forEachOrdered(value -> problem.variable(STATES, value));
        edges.forEach(edge -> problem.add(edge.first, edge.second, edge.costs));
        return problem.solve();
    }

    private static double cost(List<Edge> edges, int[] values) {
        return edges.stream()
                .mapToDouble(edge -> edge.costs[values[edge.first] + STATES * values[edge.second]])
                .sum();
    }
}
