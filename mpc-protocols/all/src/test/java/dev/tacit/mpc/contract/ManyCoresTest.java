package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.library.Aes128;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Jvm;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JVMs that believe they have cores to spare, and so split a run among threads. */
@Tag("long")
class ManyCoresTest {
    private static final int LANES = 1001;

    @ParameterizedTest
    @CsvSource({"yao, softspoken", "gmw, softspoken", "gmw, silent"})
    void resultsStayRightAndAnAbortLeavesNoBuffer(String sharing, String ot) throws Exception {
        Jvm jvm = Jvm.run(List.of("-XX:ActiveProcessorCount=8"), ManyCoresTest.class, sharing, ot);
        assertThat(jvm.output()).contains("right on further threads", "aborted with 0 buffers");
    }

    public static void main(String[] arguments) {
        Sharing sharing = Plugins.named(Sharing.class, arguments[0]);
        Options options = Options.defaults().withSetting("ot", arguments[1]);
        // The second part makes the parties talk between two series of tiles.
        Program program = Program.build(p -> {
            SecretInt key = p.input("x0", Party.of(0), Aes128.BLOCK, LANES).in(sharing);
            SecretInt cipher =
                    Aes128.encrypt(key, Aes128.encrypt(key, p.input("x1", Party.of(1), Aes128.BLOCK, LANES)));
            p.output(
                    "out",
                    Aes128.encrypt(
                            key, cipher.in(Gmw.SHARING).and(key.in(Gmw.SHARING)).in(sharing)));
        });
        AesCtr random = AesCtr.random(options.kernel());
        List<Values> x = Stream.generate(() -> Values.ofBytes(Aes128.BLOCK, random.nextBytes(16 * LANES)))
                .limit(2)
                .toList();
        Function<Session, Values> role = session -> session.run(
                        program,
                        Inputs.of("x" + session.me().index(), x.get(session.me().index())))
                .get("out");
        Values want = Values.of(
                Aes128.BLOCK,
                IntStream.range(0, LANES)
                        .mapToObj(lane -> {
                            BigInteger key = x.get(0).get(lane);
                            return aes(
                                    key, aes(key, aes(key, x.get(1).get(lane))).and(key));
                        })
                        .toList());

        List<Session> sessions = Loopback.open(2, options);
        List<Supplier<Values>> roles = sessions.stream()
                .<Supplier<Values>>map(session -> () -> role.apply(session))
                .toList();
        long threads = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
        boolean right = Loopback.runRoles(roles).stream().allMatch(want::equals);
        if (right && ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() > threads + roles.size()) {
            System.out.println("right on further threads");
        }

        long halfway = sessions.get(0).traffic().sent() * 3 / 2;
        Supplier<Values> saboteur = () -> {
            while (sessions.get(0).traffic().sent() < halfway) {
                Thread.onSpinWait();
            }
            throw new IllegalStateException("aborted");
        };
        Throwable failure = catchThrowable(() -> Loopback.runRoles(List.of(roles.get(0), roles.get(1), saboteur)));
        sessions.forEach(Session::close);
        System.out.println(failure.getMessage() + " with " + Buffer.inUse() + " buffers");
    }

    private static BigInteger aes(BigInteger key, BigInteger block) {
        BlockCipher cipher = AESEngine.newInstance();
        byte[] state = BigIntegers.asUnsignedByteArray(16, block);
        cipher.init(true, new KeyParameter(BigIntegers.asUnsignedByteArray(16, key)));
        cipher.processBlock(state, 0, state, 0);
        return new BigInteger(1, state);
    }
}
