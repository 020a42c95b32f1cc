package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.testkit.Leftovers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Drills that, all their failures together, leave no thread or buffer behind. */
abstract class Drilled {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    static final List<Identity> IDENTITIES =
            IntStream.range(0, 4).mapToObj(i -> Identity.generate("party" + i)).toList();
    static final List<Peer> PEERS = IDENTITIES.stream()
            .map(identity -> Peer.of(identity.toString(), identity.certificate()))
            .toList();

    private final long buffersBefore = Buffer.inUse();

    @AfterEach
    void nothingIsLeftBehind() throws InterruptedException {
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).as("buffers in use").isEqualTo(buffersBefore);
    }

    /** Lets each role come to its own end, and throws the worst of their failures. */
    static void eachToItsEnd(int roles, IntConsumer role) {
        Loopback.runRoles(IntStream.range(0, roles)
                        .<Supplier<Optional<Throwable>>>mapToObj(
                                me -> () -> Optional.ofNullable(catchThrowable(() -> role.accept(me))))
                        .toList())
                .stream()
                .flatMap(Optional::stream)
                .min(Comparator.comparing(PeerException.class::isInstance))
                .ifPresent(failure -> {
                    Throwables.throwIfUnchecked(failure);
                    throw new AssertionError(failure);
                });
    }
}
