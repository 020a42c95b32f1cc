package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.library.Aes128;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Jvm;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JVMs with little memory, or without native code. */
@Tag("long")
class SmallMachineTest {
    private static final int LANES = 256;

    @ParameterizedTest
    @ValueSource(strings = {"gmw", "yao"})
    void aHundredMillionAndsRunIn256MegabytesOnAndOffTheHeap(String sharing) throws Exception {
        Jvm jvm = Jvm.run(List.of("-Xmx256m", "-XX:MaxDirectMemorySize=256m"), SmallMachineTest.class, sharing, "62");
        assertThat(jvm.output()).contains("101580800 ANDs, right");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Dos.arch=unknown", "-Djna.tmpdir=/dev/null/unusable"})
    void withoutTheNativeLibraryTheJavaKernelRunsAfterOneWarning(String obstacle) throws Exception {
        Jvm jvm = Jvm.run(List.of(obstacle), SmallMachineTest.class, "yao", "1");
        assertThat(jvm.output()).contains("right, java kernel").containsOnlyOnce("The native kernel did not load");
    }

    /** Encrypts so many times in a row, under the named sharing, with both parties in this JVM. */
    public static void main(String[] arguments) {
        Sharing sharing = Plugins.named(Sharing.class, arguments[0]);
        IntFunction<Program> chain = lanes -> Program.build(p -> {
                    SecretInt key = p.input("key", Party.of(0), Aes128.BLOCK).broadcast(lanes);
                    SecretInt block =
                            p.input("block", Party.of(1), Aes128.BLOCK).broadcast(lanes);
                    p.output(
                            "cipher",
                            p.repeat(Integer.parseInt(arguments[1]), block, state -> Aes128.encrypt(key, state)));
                })
                .in(sharing);
        Program program = chain.apply(LANES);
        Values got = Loopback.run(
                        2,
                        session -> session.run(
                                program, session.me().index() == 0 ? Inputs.of("key", 1) : Inputs.of("block", 2)))
                .get(0)
                .get("cipher");
        BigInteger want =
                chain.apply(1).evaluate(Inputs.of("key", 1).and("block", 2)).getBigInteger("cipher");
        System.out.println(program.cost(2).bitAnds() + " ANDs, "
                + (got.toList().stream().allMatch(want::equals) ? "right" : "wrong") + ", " + Kernel.fastest()
                + " kernel");
    }
}
