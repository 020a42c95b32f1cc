package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who announces each prefix, and what one role holds of each route. For one thread. */
final class RouteTable<T> {
    /** One announcer's route. The routes of a prefix are chained, by announcer, which takes less room than a list. */
    static final class Entry<T> {
        final int announcer;
        final T value;
        private @Nullable Entry<T> next;

        private Entry(int announcer, T value, @Nullable Entry<T> next) {
            this.announcer = announcer;
            this.value = value;
            this.next = next;
        }
    }

    private final Map<Prefix, Entry<T>> chains = new HashMap<>();

    Set<Prefix> prefixes() {
        return Collections.unmodifiableSet(chains.keySet());
    }

    boolean isContested(Prefix prefix) {
        Entry<T> first = chains.get(prefix);
        return first != null && first.next != null;
    }

    List<Entry<T>> routes(Prefix prefix) {
        List<Entry<T>> routes = new ArrayList<>();
        for (Entry<T> entry = chains.get(prefix); entry != null; entry = entry.next) {
            routes.add(entry);
        }
        return routes;
    }

    List<Prefix> prefixesOf(int announcer) {
        List<Prefix> prefixes = new ArrayList<>();
        chains.forEach((prefix, first) -> {
            for (Entry<T> entry = first; entry != null; entry = entry.next) {
                if (entry.announcer == announcer) {
                    prefixes.add(prefix);
                }
            }
        });
        return prefixes;
    }

    /** Sets an announcer's route, or with null removes it. Returns the one before. */
    @Nullable
    T replace(Prefix prefix, int announcer, @Nullable T value) {
        Entry<T> before = null;
        Entry<T> rest = chains.get(prefix);
        while (rest != null && rest.announcer < announcer) {
            before = rest;
            rest = rest.next;
        }
        T replaced = null;
        if (rest != null && rest.announcer == announcer) {
            replaced = rest.value;
            rest = rest.next;
        }
        if (value != null) {
            rest = new Entry<>(announcer, value, rest);
        }
        if (before != null) {
            before.next = rest;
        } else if (rest != null) {
            chains.put(prefix, rest);
        } else {
            chains.remove(prefix);
        }
        return replaced;
    }
}
