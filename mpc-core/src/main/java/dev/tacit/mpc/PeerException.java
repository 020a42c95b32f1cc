package dev.tacit.mpc;

import org.jspecify.annotations.Nullable;

/** A peer could not be reached, disagreed, broke the protocol, stalled or went away. The connection is closed. Immutable. */
public final class PeerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String peer;
    private final String problem;

    /** Describes a failure. The problem continues a sentence that starts with the name, and holds no secret. */
    public PeerException(String peer, String problem) {
        this(peer, problem, null);
    }

    /** Describes a failure and its cause. */
    public PeerException(String peer, String problem, @Nullable Throwable cause) {
        super(peer + " " + problem, cause);
        this.peer = peer;
        this.problem = problem;
    }

    /** Returns the name of the party at fault. */
    public String peer() {
        return peer;
    }

    /** Returns the message without the name. */
    public String problem() {
        return problem;
    }
}
