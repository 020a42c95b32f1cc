package dev.tacit.mpc.internal.shared;

import java.util.List;
import java.util.function.Function;

/** Finds what a user has named. */
public final class Choices {
    private Choices() {}

    /** Returns the choice of a name, in any letter case, or refuses with the names that there are. */
    public static <T> T named(List<T> choices, Function<T, String> nameOf, String what, String name) {
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("there is no " + what + " named " + name + "; choose from "
                                + choices.stream().map(nameOf).sorted().toList()));
    }
}
