package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.ChosenOts;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** OT extension between two parties, in OTs a second. */
@OperationsPerInvocation(OtBenchmark.COUNT)
public class OtBenchmark extends TwoParties {
    static final int COUNT = 1 << 20;

    private static final Party SENDER = Party.of(0);
    private static final Party RECEIVER = Party.of(1);

    @Param({"softspoken", "iknp", "silent"})
    public String ot;

    private final Buffer zeros = random(16 * COUNT);
    private final Buffer ones = random(16 * COUNT);
    private final Buffer choices = random(COUNT / 8);
    private final Buffer received = Buffer.allocate(16 * COUNT);

    @Override
    Options configure(Options options) {
        return options.withSetting("ot", ot);
    }

    @Benchmark
    public List<Buffer> correlated() {
        return play(
                session ->
                        zeros.filledBy(blocks -> session.ots(RECEIVER).send(session.channel(RECEIVER, "ot"), blocks)),
                session -> received.filledBy(
                        blocks -> session.ots(SENDER).receive(session.channel(SENDER, "ot"), choices, blocks)));
    }

    @Benchmark
    public List<Buffer> chosenMessage() {
        return play(
                session -> zeros.filledBy(messages -> chosen(session, RECEIVER).send(messages, ones)),
                session -> received.filledBy(messages -> chosen(session, SENDER).receive(choices, messages)));
    }

    private ChosenOts chosen(Session session, Party peer) {
        return new ChosenOts(chosenKernel(), session.ots(peer), session.channel(peer, "ot"));
    }

    private static Buffer random(int bytes) {
        return Buffer.allocate(bytes).filledBy(AesCtr.random(Kernel.fastest())::fill);
    }
}
