package dev.tacit.mpc.aby.internal;

import dev.tacit.mpc.Session;
import dev.tacit.mpc.psi.Kkrt;
import java.util.List;
import java.util.Set;

/** Intersects by oblivious PRFs, which takes no circuit. */
final class KkrtIntersection implements IntersectionMethod {
    @Override
    public String name() {
        return "kkrt";
    }

    @Override
    public int maxItems() {
        return Kkrt.MAX_ITEMS;
    }

    @Override
    public List<String> play(Session session, Set<String> own) {
        if (session.me().equals(RECEIVER)) {
            return List.copyOf(Kkrt.receive(session, own).keySet());
        }
        Kkrt.send(session, own);
        return List.of();
    }
}
