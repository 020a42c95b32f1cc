package dev.tacit.mpc.spi;

import dev.tacit.mpc.kernel.Buffer;

/**
 * Correlated OTs with one peer, in both directions. The sender gets random 16-byte blocks q and has one secret {@link
 * #delta}; the receiver gets q where its choice bit is 0 and q ^ delta where it is 1. Hash them before use.
 *
 * <p>A call to {@link #receive} meets the peer's call to {@link #send} of the same count on the same stream, and so for
 * the random forms. Either side's call may wait for the other's, but for the random form on the side that {@linkplain
 * #senderSpeaks speaks}. Different streams are independent, so several users can each run ahead on their own. One
 * thread at a time may send, and another receive.
 */
public interface CorrelatedOts extends AutoCloseable {
    /** The bytes of one OT. */
    int BLOCK = 16;

    /** A count that keeps one extension in the processor's cache. */
    int CHUNK = 8192;

    /** Returns a copy of the 16 secret bytes that correlate all OTs that this side sends. */
    byte[] delta();

    /** Fills a buffer with the sender's blocks. */
    void send(Channel channel, Buffer blocks);

    /** Fills a buffer with the receiver's blocks, for a row of one choice bit per block. */
    void receive(Channel channel, Buffer choices, Buffer blocks);

    /** Fills a buffer with the sender's blocks, for a peer that takes random choices. */
    void sendRandom(Channel channel, Buffer blocks);

    /** Fills a row with random choice bits, and a buffer with the receiver's blocks for them. */
    void receiveRandom(Channel channel, Buffer choices, Buffer blocks);

    /** Returns whether the messages of random OTs come from the sender, and not from the receiver. */
    boolean senderSpeaks();

    /** Releases buffers. The session calls it when it closes. */
    @Override
    default void close() {}
}
