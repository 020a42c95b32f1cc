package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What parties can work out from all they hold. Every lane is an independent run on one bit, so the lanes sample the
 * distribution of a view, and two inputs give the same distribution exactly if the view is independent of the input.
 */
class JointViewTest {
    private static final int LANES = 1 << 18;
    private static final int PARTIES = 3;

    static List<Sharing> sharings() {
        return List.of(Gmw.SHARING, Arithmetic.SHARING);
    }

    @ParameterizedTest
    @MethodSource("sharings")
    void theJointViewOfAllPartiesButOneIsIndependentOfThatOnesInput(Sharing sharing) {
        for (int honest = 0; honest < PARTIES; honest++) {
            Map<Integer, List<BitSet>> zero = views(sharing, honest, 0);
            Map<Integer, List<BitSet>> one = views(sharing, honest, 1);
            // The honest party's own masks do give it away, which shows that the measure can tell.
            assertThat(deviations(
                            List.of(zero.get(honest).subList(0, 5), zero.get((honest + 1) % PARTIES)),
                            List.of(one.get(honest).subList(0, 5), one.get((honest + 1) % PARTIES))))
                    .isGreaterThan(100);
            zero.remove(honest);
            one.remove(honest);
            assertThat(deviations(zero.values(), one.values())).isBetween(-6.0, 6.0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gmw", "yao"})
    void aPartyThatIsNoRecipientIsSentNothingOfAnOutput(String name) {
        Sharing sharing = Plugins.named(Sharing.class, name);
        Function<Party[], List<byte[]>> transcript = recipients -> TappedSessions.transcripts(
                        Computation.withRandomInputs(
                                Program.build(p -> p.output(
                                                "z",
                                                p.input("x", Party.of(0), Type.uint(256))
                                                        .xor(p.input("y", Party.of(1), Type.uint(256))),
                                                recipients))
                                        .in(sharing),
                                2,
                                new Random(1)),
                        Options.defaults())
                .get(0);
        // Of the two shares that open it, only party 0's own travels.
        assertThat(transcript.apply(new Party[0]))
                .filteredOn(message -> message.length == 32)
                .hasSize(name.equals("yao") ? 3 : 2);
        assertThat(transcript.apply(new Party[] {Party.of(1)}))
                .filteredOn(message -> message.length == 32)
                .hasSize(name.equals("yao") ? 2 : 1);
    }

    /** Multiplies the sum of all inputs by the honest one. A view is a party's material and the honest party's messages. */
    private static Map<Integer, List<BitSet>> views(Sharing sharing, int honest, int secret) {
        Map<Integer, List<BitSet>> views = Collections.synchronizedMap(new TreeMap<>());
        Sharing watched = (Sharing) Proxy.newProxyInstance(
                Sharing.class.getClassLoader(), new Class<?>[] {Sharing.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(sharing, arguments);
                    return result instanceof Sharing.Evaluator inner
                            ? new Recorder(
                                    inner,
                                    sharing.laneBits(),
                                    honest,
                                    views.computeIfAbsent(((Context) arguments[0]).me(), me -> new ArrayList<>()))
                            : result;
                });
        Program program = Program.build(p -> {
            List<SecretInt> x = IntStream.range(0, PARTIES)
                    .mapToObj(i ->
                            p.input("x" + i, Party.of(i), Type.BIT).in(watched).broadcast(LANES))
                    .toList();
            p.output("z", x.stream().reduce(SecretInt::add).orElseThrow().multiply(x.get(honest)), Party.of(honest));
        });
        Loopback.run(
                PARTIES,
                session -> session.run(
                        program,
                        Inputs.of("x" + session.me().index(), session.me().index() == honest ? secret : 1)));
        return views;
    }

    /** Pearson's two-sample statistic over whole views, in standard deviations from what equal distributions give. */
    private static double deviations(Collection<List<BitSet>> first, Collection<List<BitSet>> second) {
        int[] a = histogram(first);
        int[] b = histogram(second);
        double[] terms = IntStream.range(0, a.length)
                .filter(i -> a[i] + b[i] > 0)
                .mapToDouble(i -> Math.pow(a[i] - b[i], 2) / (a[i] + b[i]))
                .toArray();
        return (Arrays.stream(terms).sum() - terms.length) / Math.sqrt(2.0 * terms.length);
    }

    private static int[] histogram(Collection<List<BitSet>> views) {
        List<BitSet> rows = views.stream().flatMap(List::stream).toList();
        int[] counts = new int[1 << rows.size()];
        for (int lane = 0; lane < LANES; lane++) {
            int view = 0;
            for (BitSet row : rows) {
                view = view << 1 | (row.get(lane) ? 1 : 0);
            }
            counts[view]++;
        }
        return counts;
    }

    private record Recorder(Sharing.Evaluator inner, int laneBits, int honest, List<BitSet> view)
            implements Sharing.Evaluator {
        @Override
        public void compute(Step step, Buffer material) {
            inner.compute(step, material);
        }

        @Override
        public void send(Step step, int round, Buffer material, List<Buffer> messages) {
            record(material, laneBits);
            inner.send(step, round, material, messages);
        }

        @Override
        public void receive(Step step, int round, Buffer material, List<Buffer> messages) {
            record(messages.get(honest), 1);
            inner.receive(step, round, material, messages);
        }

        private void record(Buffer rows, int bitsPerLane) {
            for (int start = 0; start < 8 * rows.length(); start += LANES * bitsPerLane) {
                BitSet row = new BitSet();
                for (int lane = 0; lane < LANES; lane++) {
                    row.set(lane, rows.getBit(start + lane * bitsPerLane) == 1);
                }
                view.add(row);
            }
        }
    }
}
