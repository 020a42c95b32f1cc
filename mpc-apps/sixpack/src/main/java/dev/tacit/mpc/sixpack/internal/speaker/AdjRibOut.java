package dev.tacit.mpc.sixpack.internal.speaker;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a router has been sent in one family, and the prefixes for which that may be out of date. For one thread. */
final class AdjRibOut {
    private static final int PREFIXES_AT_ONCE = 1024;

    private final UpdateWriter writer;
    private final Neighbour neighbour;
    private final Map<Prefix, List<Neighbour.Choice>> sent = new HashMap<>();
    private final Map<Address, Integer> pathIds = new HashMap<>();
    /** With whether even unchanged routes are due, as after a route refresh. */
    private final Map<Prefix, Boolean> due = new LinkedHashMap<>();

    AdjRibOut(UpdateWriter writer, Neighbour neighbour) {
        this.writer = writer;
        this.neighbour = neighbour;
    }

    void mark(Collection<Prefix> prefixes, boolean resend) {
        for (Prefix prefix : prefixes) {
            if (Family.of(prefix) == writer.family()) {
                due.merge(prefix, resend, Boolean::logicalOr);
            }
        }
    }

    boolean isDue() {
        return !due.isEmpty();
    }

    /** Returns the UPDATE messages for some of the prefixes that are due. */
    List<byte[]> take() {
        List<UpdateWriter.Destination> withdrawn = new ArrayList<>();
        Map<Route, List<UpdateWriter.Destination>> announced = new LinkedHashMap<>();
        for (Prefix prefix : ImmutableList.copyOf(Iterables.limit(due.keySet(), PREFIXES_AT_ONCE))) {
            boolean resend = requireNonNull(due.remove(prefix));
            List<Neighbour.Choice> now = neighbour.choices(prefix).stream()
                    .filter(choice -> writer.fits(choice.route()))
                    .limit(writer.addPath() ? Long.MAX_VALUE : 1)
                    .toList();
            List<Neighbour.Choice> before =
                    Objects.requireNonNullElse(now.isEmpty() ? sent.remove(prefix) : sent.put(prefix, now), List.of());
            for (Neighbour.Choice old : before) {
                if (now.stream().noneMatch(choice -> pathId(choice) == pathId(old))) {
                    withdrawn.add(new UpdateWriter.Destination(prefix, pathId(old)));
                }
            }
            for (Neighbour.Choice choice : now) {
                if (resend || !before.contains(choice)) {
                    announced
                            .computeIfAbsent(choice.route(), route -> new ArrayList<>())
                            .add(new UpdateWriter.Destination(prefix, pathId(choice)));
                }
            }
        }
        List<byte[]> messages = new ArrayList<>();
        // Before the withdrawals, so that a prefix whose path is replaced is never without one.
        announced.forEach((route, destinations) -> messages.addAll(writer.announce(route, destinations)));
        messages.addAll(writer.withdraw(withdrawn));
        return messages;
    }

    private int pathId(Neighbour.Choice choice) {
        return writer.addPath() ? pathIds.computeIfAbsent(choice.from(), from -> pathIds.size() + 1) : 0;
    }
}
