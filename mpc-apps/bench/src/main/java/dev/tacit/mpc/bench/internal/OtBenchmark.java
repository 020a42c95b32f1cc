package dev.tacit.mpc.bench.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Streams correlated OTs. Each side XORs all its chunks together, and the correlation must hold for those sums. */
public abstract class OtBenchmark implements Benchmark.Scalable {
    /** IKNP. */
    public static final class Iknp extends OtBenchmark {
        public Iknp() {
            super("iknp", 24, "IKNP");
        }
    }

    /** SoftSpoken. */
    public static final class SoftSpoken extends OtBenchmark {
        public SoftSpoken() {
            super("softspoken", 24, "SoftSpoken with k = 4");
        }
    }

    /** Silent OT. */
    public static final class Silent extends OtBenchmark {
        public Silent() {
            super("silent", 25, "silent");
        }
    }

    /** The sum of one side's blocks, with its delta or the sum of its choices. */
    private record Folded(byte[] blocks, byte[] secret) {}

    private final String source;
    private final int logOts;
    private final String description;

    OtBenchmark(String source, int logOts, String description) {
        this.source = source;
        this.logOts = logOts;
        this.description = description;
    }

    @Override
    public String name() {
        return "ot-" + source;
    }

    @Override
    public String workload() {
        return "2^" + logOts + " correlated OTs on random choices, " + description;
    }

    @Override
    public String unit() {
        return "OT";
    }

    @Override
    public Trial start(Options options, int scale) {
        return new SessionTrial<>(
                2,
                options.withSetting("ot", source),
                (long) scale << logOts,
                session -> transfer(session, options.kernel(), scale << logOts),
                sides -> correlated(sides.get(0), sides.get(1)));
    }

    private static Folded transfer(Session session, Kernel kernel, int count) {
        boolean sending = session.me().index() == 0;
        Party peer = Party.of(sending ? 1 : 0);
        CorrelatedOts ots = session.ots(peer);
        Channel channel = session.channel(peer, "ots");

        try (Buffer blocks = Buffer.allocate(CHUNK * BLOCK);
                Buffer choices = Buffer.allocate(CHUNK / 8);
                Buffer blockSum = Buffer.allocate(blocks.length());
                Buffer choiceSum = Buffer.allocate(choices.length())) {
            for (int done = 0; done < count; done += CHUNK) {
                if (sending) {
                    ots.sendRandom(channel, blocks);
                } else {
                    ots.receiveRandom(channel, choices, blocks);
                    kernel.xor(choiceSum, choices, choiceSum);
                }
                kernel.xor(blockSum, blocks, blockSum);
            }
            return new Folded(blockSum.toByteArray(), sending ? ots.delta() : choiceSum.toByteArray());
        }
    }

    private static boolean correlated(Folded sender, Folded receiver) {
        BitSet choices = BitSet.valueOf(receiver.secret());
        return IntStream.range(0, CHUNK * BLOCK)
                .allMatch(i -> (sender.blocks()[i] ^ receiver.blocks()[i])
                        == (choices.get(i / BLOCK) ? sender.secret()[i % BLOCK] : 0));
    }
}
