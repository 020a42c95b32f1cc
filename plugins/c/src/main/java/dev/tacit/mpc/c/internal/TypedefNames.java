package dev.tacit.mpc.c.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/** Tells the names of types from other names, without which {@code (a) - b} and {@code a * b;} cannot be parsed. */
final class TypedefNames {
    private static final Set<String> TYPE_WORDS =
            Set.of("void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool");
    private static final Set<String> TAGS = Set.of("struct", "union", "enum");
    private static final Set<String> AFTER_DECLARED_NAME = Set.of(";", ",", "[", ")", "(");

    /** The names of one pair of brackets, each with whether it is a type. */
    private static final class Level {
        final Map<String, Boolean> names = new HashMap<>();
        boolean inTypedef;
    }

    private final Deque<Level> levels = new ArrayDeque<>(List.of(new Level()));
    private final List<Token> tokens;

    private TypedefNames(List<Token> tokens) {
        this.tokens = tokens;
    }

    static void mark(List<Token> tokens) {
        new TypedefNames(tokens).scan();
    }

    private void scan() {
        Level closed = new Level();
        for (int i = 0; i < tokens.size(); i++) {
            switch (text(i)) {
                case "{", "(", "[" -> {
                    // A body sees the parameters before it.
                    levels.push(text(i).equals("{") && text(i - 1).equals(")") ? closed : new Level());
                }
                case "}", ")", "]" -> closed = levels.size() > 1 ? levels.pop() : closed;
                case "typedef" -> levels.element().inTypedef = true;
                case ";" -> levels.element().inTypedef = false;
                default -> {
                    if (tokens.get(i).getType() == CLexer.Name) {
                        classify(i);
                    }
                }
            }
        }
    }

    private void classify(int at) {
        String before = text(at - 1);
        if (TAGS.contains(before) || before.equals(".") || before.equals("->")) {
            return;
        }
        Level declaring = text(at - 2).equals("(") && before.equals("*") && levels.size() > 1
                ? List.copyOf(levels).get(1)
                : levels.element();
        boolean isType = levels.stream()
                .map(level -> level.names.get(text(at)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(false);
        boolean declared = !isType
                || before.equals("*")
                || before.equals("}") && declaring.inTypedef
                || followsType(at)
                || text(at + 1).equals("=")
                || text(at + 1).equals(";");
        if (!declared) {
            ((WritableToken) tokens.get(at)).setType(CParser.TypeName);
        } else if (declaring.inTypedef && AFTER_DECLARED_NAME.contains(text(at + 1))) {
            declaring.names.put(text(at), true);
        } else if (isType) {
            levels.element().names.put(text(at), false);
        }
    }

    private boolean followsType(int at) {
        return TYPE_WORDS.contains(text(at - 1))
                || TAGS.contains(text(at - 2)) && !text(at - 1).equals("{")
                || at > 0 && tokens.get(at - 1).getType() == CParser.TypeName;
    }

    private String text(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).getText() : "";
    }
}
