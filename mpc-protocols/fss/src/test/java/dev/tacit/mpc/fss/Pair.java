package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Two sessions that leave no buffer behind. */
abstract class Pair {
    static final Kernel KERNEL = Kernel.fastest();

    static List<Session> sessions;
    private static long buffersBefore;

    final Random random = new Random(1);

    @BeforeAll
    static void connect() {
        buffersBefore = Buffer.inUse();
        sessions = Loopback.open(2, Options.defaults());
    }

    @AfterAll
    static void disconnect() {
        sessions.forEach(Session::close);
        assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
    }

    static <T> List<T> both(BiFunction<Session, Integer, T> role) {
        return both(sessions, role);
    }

    static <T> List<T> both(List<Session> pair, BiFunction<Session, Integer, T> role) {
        return Loopback.runRoles(
                List.<Supplier<T>>of(() -> role.apply(pair.get(0), 0), () -> role.apply(pair.get(1), 1)));
    }

    final byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    final Values values(Type type, int lanes) {
        return Values.of(
                type,
                Stream.generate(() -> type.wrap(new BigInteger(type.width(), random)))
                        .limit(lanes)
                        .toList());
    }
}
