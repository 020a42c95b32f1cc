package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Prefix;

/** The part of a change that every role sees. */
sealed interface Update {
    /** The most bytes that one takes in a message. */
    int MAX_BYTES = 1 + 2 + Prefix.MAX_BYTES + 2 + RouteCipher.MAX_SEALED;

    int announcer();

    /** The sealed route is empty in the second server's copy, since the first delivers it. */
    record Announce(int announcer, Prefix prefix, byte[] sealed) implements Update {}

    record Withdraw(int announcer, Prefix prefix) implements Update {}

    record WithdrawAll(int announcer) implements Update {}

    /** A route of this announcer that has not come by now does not exist. */
    record Settled(int announcer) implements Update {}

    /** From the servers alone: the port preferences have changed, so every contested prefix needs selecting again. */
    record Rerank() implements Update {
        @Override
        public int announcer() {
            return 0;
        }
    }
}
