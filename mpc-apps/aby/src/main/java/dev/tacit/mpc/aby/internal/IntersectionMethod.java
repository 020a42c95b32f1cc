package dev.tacit.mpc.aby.internal;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import java.util.List;
import java.util.Set;

/** A protocol in which the first of two parties learns the intersection, and both learn the sizes of the sets. */
interface IntersectionMethod {
    Party RECEIVER = Party.of(0);
    Party SENDER = Party.of(1);

    /** Returns the name for {@code --method}. */
    String name();

    /** Returns the most items that a set may have. */
    int maxItems();

    /** Plays either role, and returns the common items in the order of the receiver, or none to the sender. */
    List<String> play(Session session, Set<String> own);
}
