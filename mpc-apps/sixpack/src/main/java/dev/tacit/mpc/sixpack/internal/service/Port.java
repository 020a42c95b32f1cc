package dev.tacit.mpc.sixpack.internal.service;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.policy.ImportPolicy;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Router;
import dev.tacit.mpc.sixpack.internal.speaker.Neighbour;
import dev.tacit.mpc.sixpack.internal.speaker.Notification;
import dev.tacit.mpc.sixpack.internal.speaker.Peering;
import dev.tacit.mpc.sixpack.internal.speaker.UpdateMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One member of a proxy: its router's session, and the routes in both directions. Threads may share it. */
final class Port implements Neighbour {
    /** The least time between two sessions of a router that was over its prefix limit. */
    private static final Duration IDLE_HOLD = Duration.ofSeconds(30);

    private final Terms terms;
    private final Runnable onChange;
    private final Runnable onMalformed;
    private final AdjRibIn in = new AdjRibIn(System::nanoTime);
    private final LocRib rib = new LocRib();
    private volatile Member member;
    private volatile @Nullable Peering session;
    private volatile long idleUntil = System.nanoTime();
    private volatile boolean retired;

    Port(Member member, Terms terms, Runnable onChange, Runnable onMalformed) {
        this.member = member;
        this.terms = terms;
        this.onChange = onChange;
        this.onMalformed = onMalformed;
    }

    Member member() {
        return member;
    }

    LocRib rib() {
        return rib;
    }

    int announced() {
        return in.size();
    }

    boolean isEstablished() {
        return session != null;
    }

    boolean isIdle() {
        return idleUntil - System.nanoTime() > 0;
    }

    /** Returns this member for a new connection to the servers, to which it tells all its routes again. */
    Router connect(Member listed, Supplier<ImportPolicy> policy) {
        member = listed;
        if (in.weight() > listed.prefixLimit()) {
            in.withdrawAll();
            cease(overLimit());
        }
        Supplier<Optional<Change>> changes = in.retell();
        return new Router() {
            @Override
            public int rank(Member announcer, Prefix prefix, Route route) {
                return policy.get().judge(listed, announcer, prefix, route).rank();
            }

            @Override
            public Optional<Change> nextChange() {
                return changes.get();
            }

            @Override
            public Optional<Address> incumbent(Prefix prefix) {
                return rib.choices(prefix).stream().map(Choice::from).findFirst();
            }
        };
    }

    void advertise(List<Prefix> changed) {
        Peering now = session;
        if (now != null && !changed.isEmpty()) {
            now.advertise(changed);
        }
    }

    void retire() {
        retired = true;
        cease(Notification.reconfigured());
    }

    @Override
    public Terms terms() {
        return terms;
    }

    @Override
    public boolean up(Peering established) {
        if (session != null) {
            return false;
        }
        session = established;
        if (retired) {
            retire();
        }
        return true;
    }

    @Override
    public void update(UpdateMessage update) {
        if (update.isMalformed()) {
            onMalformed.run();
        }
        update.withdrawn().forEach(in::withdraw);
        update.announced().forEach((route, prefixes) -> {
            ExportPolicy policy = ExportPolicy.of(route.communities(), terms.routeServerAsn());
            Route stripped = route.without(community -> ExportPolicy.isControl(community, terms.routeServerAsn()));
            for (Prefix prefix : prefixes) {
                if (!in.announce(new Change.Announce(prefix, stripped, policy), member.prefixLimit())) {
                    throw overLimit();
                }
            }
        });
        onChange.run();
    }

    @Override
    public void down() {
        session = null;
        in.withdrawAll();
        onChange.run();
    }

    @Override
    public Collection<Prefix> prefixes() {
        return rib.prefixes();
    }

    @Override
    public List<Choice> choices(Prefix prefix) {
        return rib.choices(prefix);
    }

    private Notification overLimit() {
        idleUntil = System.nanoTime() + IDLE_HOLD.toNanos();
        return Notification.overLimit(member.prefixLimit());
    }

    private void cease(Notification reason) {
        Peering now = session;
        if (now != null) {
            now.cease(reason);
        }
    }
}
