package dev.tacit.mpc.c.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names of one block mean. Tags are kept under their keyword and name, as in {@code struct point}. */
final class Names {
    /** A meaning. */
    sealed interface Meaning {}

    record Variable(Value place) implements Meaning {}

    record Constant(Value value) implements Meaning {}

    record Alias(CType type) implements Meaning {}

    record Function(CParser.FunctionContext definition) implements Meaning {}

    private final @Nullable Names outer;
    private final Map<String, Meaning> meanings = new HashMap<>();

    Names(@Nullable Names outer) {
        this.outer = outer;
    }

    void put(String name, Meaning meaning) {
        meanings.put(name, meaning);
    }

    @Nullable
    Meaning findHere(String name) {
        return meanings.get(name);
    }

    @Nullable
    Meaning find(String name) {
        Meaning meaning = meanings.get(name);
        return meaning != null || outer == null ? meaning : outer.find(name);
    }
}
