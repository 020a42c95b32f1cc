package dev.tacit.mpc.bench.internal;

import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.library.Aes128;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.yao.Yao;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts the second party's blocks under the first party's keys, and compares with the JDK's AES. */
public abstract class AesBenchmark implements Benchmark.Scalable {
    private final Sharing sharing;
    private final int parties;
    private final int lanes;
    private final int chained;

    AesBenchmark(Sharing sharing, int parties, int lanes, int chained) {
        this.sharing = sharing;
        this.parties = parties;
        this.lanes = lanes;
        this.chained = chained;
    }

    @Override
    public String workload() {
        String shape = chained > 1 ? chained + " in a chain" : lanes > 1 ? "in " + lanes + " lanes" : "once";
        return "AES-128 with its key schedule, " + shape + ", " + parties + " parties, " + sharing.name();
    }

    @Override
    public String unit() {
        return "AND";
    }

    @Override
    public Trial start(Options options, int scale) {
        Program program = Program.build(p -> {
                    SecretInt key = p.input("key", Party.of(0), Aes128.BLOCK, lanes);
                    SecretInt block = p.input("block", Party.of(1), Aes128.BLOCK, lanes);
                    p.output("cipher", p.repeat((long) chained * scale, block, state -> Aes128.encrypt(key, state)));
                })
                .in(sharing);
        AesCtr random = AesCtr.random(options.kernel());
        Values keys = Values.ofBytes(Aes128.BLOCK, random.nextBytes(16 * lanes));
        Values blocks = Values.ofBytes(Aes128.BLOCK, random.nextBytes(16 * lanes));
        List<BigInteger> expected = IntStream.range(0, lanes)
                .mapToObj(lane -> encrypt(keys.get(lane), blocks.get(lane), chained * scale))
                .toList();
        Map<Integer, Inputs> inputs = Map.of(0, Inputs.of("key", keys), 1, Inputs.of("block", blocks));
        return new SessionTrial<>(
                parties,
                options,
                units(program.cost(parties, options), scale),
                session -> session.run(program, inputs.getOrDefault(session.me().index(), Inputs.none())),
                results -> results.stream()
                        .allMatch(outputs -> outputs.get("cipher").toList().equals(expected)));
    }

    long units(Cost cost, int scale) {
        return cost.bitAnds();
    }

    @SuppressWarnings("InsecureCryptoUsage") // The bare block cipher is what the circuit computes.
    private static BigInteger encrypt(BigInteger key, BigInteger block, int times) {
        try {
            Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(bigEndian(key), "AES"));
            byte[] state = bigEndian(block);
            for (int i = 0; i < times; i++) {
                state = cipher.doFinal(state);
            }
            return new BigInteger(1, state);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES", e);
        }
    }

    private static byte[] bigEndian(BigInteger block) {
        return Arrays.copyOfRange(block.setBit(128).toByteArray(), 1, 17);
    }

    /** Two-party GMW across lanes. */
    public static final class InGmw extends AesBenchmark {
        public InGmw() {
            super(Gmw.SHARING, 2, 1024, 1);
        }

        @Override
        public String name() {
            return "gmw";
        }
    }

    /** GMW among many parties. */
    public static final class AmongThirteen extends AesBenchmark {
        public AmongThirteen() {
            super(Gmw.SHARING, 13, 64, 1);
        }

        @Override
        public String name() {
            return "gmw13";
        }
    }

    /** Yao across lanes. */
    public static final class InYao extends AesBenchmark {
        public InYao() {
            super(Yao.SHARING, 2, 1024, 1);
        }

        @Override
        public String name() {
            return "yao";
        }
    }

    /** Yao without lanes, each block feeding the next. */
    public static final class InYaoChained extends AesBenchmark {
        public InYaoChained() {
            super(Yao.SHARING, 2, 1, 1000);
        }

        @Override
        public String name() {
            return "yao-single";
        }
    }

    /** The smallest useful job, counted in whole runs. */
    public static final class InYaoOnce extends AesBenchmark {
        public InYaoOnce() {
            super(Yao.SHARING, 2, 1, 1);
        }

        @Override
        public String name() {
            return "yao-once";
        }

        @Override
        public String unit() {
            return "block";
        }

        @Override
        long units(Cost cost, int scale) {
            return scale;
        }
    }
}
