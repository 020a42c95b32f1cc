package dev.tacit.mpc.genome.internal.federation;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;

/**
 * Keeps both servers' catalogs equal, by two-phase commit. An upload is on both disks before its turn comes. The first server
 * then decides, by writing its catalog, and the second follows: at once, or after a crash when they next meet.
 */
final class Replication {
    private Replication() {}

    static Channel channel(Session session) {
        return session.channel(Party.of(1 - session.me().index()), "genome");
    }

    /** Returns when the other server has come as far. */
    static void meet(Session session) {
        channel(session).send(new byte[1]);
        channel(session).receiveBytes(1);
    }

    static void commit(Session session, CohortStore store, Catalog next) throws IOException {
        if (session.me().index() == 0) {
            store.commit(next);
        }
        meet(session);
        if (session.me().index() == 1) {
            store.commit(next);
        }
        meet(session);
        store.sweep();
    }

    /** Finishes an interrupted commit. Any other difference means a lost or restored directory, and nothing is touched. */
    static void recover(Session session, CohortStore store) throws IOException {
        Channel other = channel(session);
        other.send(Json.bytes(store.catalog()));
        Catalog theirs = Json.receive(other, Catalog.class);
        if (session.me().index() == 1 && theirs.changes() == store.catalog().changes() + 1 && store.holdsAll(theirs)) {
            store.commit(theirs);
        }
        other.send(Json.bytes(store.catalog()));
        if (!Json.receive(other, Catalog.class).equals(store.catalog())) {
            throw other.reject(
                    "holds other cohorts; restore both servers' directories from the same moment, or empty both");
        }
        store.sweep();
    }
}
