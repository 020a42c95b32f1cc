package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

/** Why the construct that is being executed cannot be compiled. {@link CFormat} adds where it stands. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(reason);
    }

    static void unless(boolean fine, String reason) {
        if (!fine) {
            throw new Refusal(reason);
        }
    }

    String reason() {
        return requireNonNull(getMessage());
    }
}
