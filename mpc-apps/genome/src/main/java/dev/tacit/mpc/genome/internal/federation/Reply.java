package dev.tacit.mpc.genome.internal.federation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** What a server says to a caller. It says that it is working, or alone, until it has more to say, so that a long scan is no timeout. */
record Reply(Status status, Refusal.Reason reason, JsonNode body) {

    static final Reply DONE = done("");

    enum Status {
        WORKING,
        /** Without the other server, for the reason in the body. */
        ALONE,
        DONE,
        REFUSED,
        FAILED
    }

    static Reply waiting(Optional<String> alone) {
        return of(alone.isPresent() ? Status.ALONE : Status.WORKING, alone.orElse(""));
    }

    static Reply done(Object body) {
        return of(Status.DONE, body);
    }

    /** The problem continues a sentence that starts with the server's name. */
    static Reply failed(String problem) {
        return of(Status.FAILED, problem);
    }

    static Reply refused(IllegalArgumentException why) {
        return new Reply(
                Status.REFUSED,
                why instanceof Refusal refusal ? refusal.reason() : Refusal.Reason.INVALID,
                Json.MAPPER.valueToTree(String.valueOf(why.getMessage())));
    }

    private static Reply of(Status status, Object body) {
        return new Reply(status, Refusal.Reason.INVALID, Json.MAPPER.valueToTree(body));
    }
}
