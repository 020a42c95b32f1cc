package dev.tacit.mpc.spi;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import java.util.function.IntConsumer;

/** What the VM lends a preparer or an evaluator for one run. Parties are named by index. For one thread. */
public interface Context {
    /** Returns the session's options, with its kernel. */
    Options options();

    /** Returns this party. */
    int me();

    /** Returns the number of parties. */
    int parties();

    /** Returns this walk's own memory for the sharing's wires, which is allocated on first use. */
    Buffer wires();

    /** Returns the bit-sliced wires through which shares enter and leave. Only an evaluator may use them. */
    Buffer shares();

    /** Returns randomness that only this party knows. */
    AesCtr random();

    /** Returns 16 random bytes that only this party and the peer know, fresh for every walk and purpose. */
    byte[] commonKey(int peer, String purpose);

    /** Returns a stream to a peer, under a name that no other sharing sees. Only a preparer may use it. */
    Channel channel(int peer, String name);

    /** Returns the connection's OTs with a peer. Only a preparer may use them. */
    CorrelatedOts ots(int peer);

    /**
     * Does something for every other party. In parallel, each gets a thread that may use only that peer's channels, OTs
     * and keys; that pays where the work is long and waits for the peer.
     */
    void forEachPeer(boolean parallel, IntConsumer action);

    /** Returns this run's share of the processors, which the runs of a JVM divide evenly among themselves. It is at least 1. */
    int cores();

    /**
     * Does two things that wait for peers, each on a thread of its own. One may send a peer's OTs and the other receive them,
     * but they must share no channel.
     */
    void sideBySide(Runnable first, Runnable second);
}
