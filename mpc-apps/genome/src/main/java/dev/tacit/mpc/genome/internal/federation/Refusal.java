package dev.tacit.mpc.genome.internal.federation;

/** Both servers turned a request down, and changed nothing. */
public final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** Why. */
    public enum Reason {
        INVALID,
        /** The cohorts changed after the client looked. */
        OUTDATED,
        BUDGET
    }

    private final Reason reason;

    Refusal(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns why. */
    public Reason reason() {
        return reason;
    }
}
