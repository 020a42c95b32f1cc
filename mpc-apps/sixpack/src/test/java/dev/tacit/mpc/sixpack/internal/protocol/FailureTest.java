package dev.tacit.mpc.sixpack.internal.protocol;

import static dev.tacit.mpc.sixpack.internal.protocol.TappedExchange.EXCHANGE;
import static dev.tacit.mpc.sixpack.internal.protocol.TappedExchange.ROSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.testkit.Leftovers;
import dev.tacit.mpc.testkit.Relay;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FailureTest {
    private static final Ranking ANY = (from, prefix, route) -> 1;
    private static final Prefix PREFIX = Prefix.parse("10.0.0.0/8");

    private final long buffersBefore = Buffer.inUse();

    @AfterEach
    void nothingIsLeftBehind() throws InterruptedException {
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
    }

    @Test
    void aCutLinkEndsEveryRole() {
        List<Change> changes = Collections.nCopies(
                50, new Change.Announce(PREFIX, Route.of(AsPath.EMPTY), ExportPolicy.of(List.of(), 1)));
        try (TappedExchange exchange = new TappedExchange()) {
            exchange.link(1, 0).inject(Relay.Fault.CUT, 5_000);
            assertThatThrownBy(() -> exchange.run(Map.of(), i -> exchange.play(i, EXCHANGE, changes, ANY)))
                    .isInstanceOf(PeerException.class);
        }
    }

    @Test
    void aMemberInAnotherModeIsToldSo() {
        Exchange other = new Exchange(ROSTER, Mode.EXPORT_ALL, 64496, false);
        try (TappedExchange exchange = new TappedExchange()) {
            assertThatThrownBy(() ->
                            exchange.run(Map.of(), i -> exchange.play(i, i == 0 ? other : EXCHANGE, List.of(), ANY)))
                    .isInstanceOf(PeerException.class)
                    .hasMessageContaining("the mode");
        }
    }
}
