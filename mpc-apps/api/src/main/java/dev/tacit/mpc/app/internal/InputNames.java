package dev.tacit.mpc.app.internal;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Matches the names that a user gave to those of a circuit's inputs. */
public final class InputNames {
    private InputNames() {}

    /** Respells each key that differs from exactly one name only in letter case, unless that name is a key too. */
    public static <V> void respell(Map<String, V> given, Collection<String> names) {
        ListMultimap<String, String> byLowerCase = Multimaps.index(names, Ascii::toLowerCase);
        for (Map.Entry<String, V> entry : ImmutableMap.copyOf(given).entrySet()) {
            List<String> alike = byLowerCase.get(Ascii.toLowerCase(entry.getKey()));
            if (alike.size() == 1 && given.putIfAbsent(alike.get(0), entry.getValue()) == null) {
                given.remove(entry.getKey());
            }
        }
    }
}
