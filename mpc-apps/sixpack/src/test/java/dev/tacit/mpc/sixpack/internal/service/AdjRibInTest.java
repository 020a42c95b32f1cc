package dev.tacit.mpc.sixpack.internal.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AdjRibInTest {
    private static final Prefix PREFIX = Prefix.parse("198.18.0.0/24");

    private final AtomicLong nanos = new AtomicLong();
    private final AdjRibIn in = new AdjRibIn(nanos::get);

    @Test
    void aFlappingPrefixIsToldTwiceASecondAndThenAsItStands() {
        Supplier<Optional<Change>> changes = in.retell();
        assertThat(changes.get()).containsInstanceOf(Change.Settled.class);
        List<Change> told = new ArrayList<>();
        for (int flap = 0; flap < 50; flap++) {
            in.announce(route(PREFIX, 1), 10);
            changes.get().ifPresent(told::add);
            in.withdraw(PREFIX);
            changes.get().ifPresent(told::add);
        }
        assertThat(told).hasSize(4).last().isEqualTo(new Change.Withdraw(PREFIX));

        Change.Announce last = route(PREFIX, 2);
        in.announce(last, 10);
        assertThat(changes.get()).isEmpty();
        nanos.addAndGet(1_000_000_000);
        assertThat(changes.get()).containsSame(last);
        assertThat(changes.get()).isEmpty();
    }

    @Test
    void aLongRouteCountsByItsCiphertext() {
        Prefix other = Prefix.parse("198.18.1.0/24");
        assertThat(in.announce(route(PREFIX, 200), 4)).isTrue();
        assertThat(in.announce(route(other, 1), 4)).isFalse();
        assertThat(in.announce(route(PREFIX, 1), 4)).isTrue();
        assertThat(in.announce(route(other, 1), 4)).isTrue();
        in.withdraw(PREFIX);
        assertThat(in.weight()).isOne();
    }

    private static Change.Announce route(Prefix prefix, int hops) {
        return new Change.Announce(
                prefix, Route.of(AsPath.parse("64501 ".repeat(hops))), ExportPolicy.of(List.of(), 64496));
    }
}
