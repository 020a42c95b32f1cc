package dev.tacit.mpc.genome.internal.federation;

import com.fasterxml.jackson.databind.JsonNode;

/** What a server says to a caller. It says {@link #WORKING} until it has more to say, so that a long scan is no timeout. */
record Reply(Status status, Refusal.Reason reason, JsonNode body) {
    static final Reply WORKING = of(Status.WORKING, "");
    static final Reply DONE = done("");

    enum Status {
        WORKING,
        DONE,
        REFUSED,
        FAILED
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
