package dev.tacit.mpc.bgp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.gmw.Gmw;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FanoutTest {
    @Test
    void eachArcMeetsItsOwnSpeakerAtEveryDegree() {
        Topology topology = hubs(1, 2, 3, 4, 5, 17, 64, 127, 128, 129, 256, 257, 300);
        BitSet stubs = new BitSet();
        stubs.set(topology.node(1299));
        // The hub of one link is left with none.
        BitSet dead = new BitSet();
        dead.set(topology.arc(1, 1000));
        Scope scope = new Scope(topology, stubs, dead);
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            long[] nodes = random.longs(scope.nodes.length, 0, 2).toArray();
            long[] arcs = random.longs(scope.arcs.length, 0, 2).toArray();
            assertThat(program(scope)
                            .evaluate(Inputs.of("nodes", nodes).and("arcs", arcs))
                            .get("heard")
                            .toLongs())
                    .containsExactly(IntStream.range(0, arcs.length)
                            .mapToLong(i -> arcs[i] & nodes[scope.laneOfSpeaker(scope.arcs[i])])
                            .toArray());
        }
    }

    @Test
    void aRowOfUpTo128ArcsCostsOneAnd() {
        Scope scope = new Scope(hubs(299, 300), new BitSet(), new BitSet());
        // Three rows for each hub, and one for each leaf and for the lane that stands for nothing.
        assertThat(program(scope).cost(2).andGates()).isEqualTo(2 * 3 + 300 + 1);
    }

    private static Program program(Scope scope) {
        return Program.build(p -> p.output(
                        "heard",
                        new Fanout(scope)
                                .over(p.input("arcs", Party.of(0), Type.BIT, scope.arcs.length))
                                .apply(p.input("nodes", Party.of(1), Type.BIT, scope.nodes.length))))
                .in(Gmw.SHARING);
    }

    /** Each hub has its degree as its number, and is linked to so many of the ASes from 1000 on. */
    private static Topology hubs(long... degrees) {
        return new Topology(LongStream.of(degrees)
                .flatMap(hub -> LongStream.range(1000, 1000 + hub).flatMap(leaf -> LongStream.of(hub, leaf)))
                .toArray());
    }
}
