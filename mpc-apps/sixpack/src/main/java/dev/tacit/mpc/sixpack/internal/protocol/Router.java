package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.Optional;
import java.util.Queue;

/** What a proxy asks of one of its members. It calls while it holds its own lock. */
public interface Router extends Ranking {
    /** Takes the next change that the exchange has not been told. */
    Optional<Change> nextChange();

    /** Returns whose route to a prefix the member uses now, for the rule against oscillation. */
    Optional<Address> incumbent(Prefix prefix);

    /** Returns a member whose changes come from a queue, and that has no routes in use. */
    static Router of(Queue<Change> changes, Ranking ranking) {
        return new Router() {
            @Override
            public int rank(Member announcer, Prefix prefix, Route route) {
                return ranking.rank(announcer, prefix, route);
            }

            @Override
            public Optional<Change> nextChange() {
                return Optional.ofNullable(changes.poll());
            }

            @Override
            public Optional<Address> incumbent(Prefix prefix) {
                return Optional.empty();
            }
        };
    }
}
