package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;

/** What a member has to tell the exchange, in the clear. It never leaves the member in this form. */
public sealed interface Change {
    /** Its one route to a prefix is now this. */
    record Announce(Prefix prefix, Route route, ExportPolicy policy) implements Change {
        /** Returns how many of the shortest ciphertexts take as much of the servers' memory as this route's. */
        public int weight() {
            return RouteCipher.paddedLength(route) / RouteCipher.LEAST_PADDED;
        }
    }

    /** It has no route to a prefix any more. */
    record Withdraw(Prefix prefix) implements Change {}

    /** It has no routes any more. */
    record WithdrawAll() implements Change {}

    /** It has told all the routes that it had when it connected. */
    record Settled() implements Change {}
}
