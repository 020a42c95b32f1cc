package dev.tacit.mpc.genome.internal.federation;

import dev.tacit.mpc.Session;
import java.io.IOException;

/** A request that both servers carry out together, if neither objects. */
interface Job {
    /** The part that needs the other server. */
    interface Action {
        /** Returns the body of the reply. */
        Object run(Session session) throws IOException;
    }

    /** Checks the request against this server's state and changes nothing. It objects by {@link IllegalArgumentException}. */
    Action check() throws IOException;
}
