package dev.tacit.mpc.testkit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Assertions;

/** The writes that a store was given, and those of them that it has promised to keep. */
final class Acknowledgements {
    final List<Integer> numbers = new ArrayList<>();
    int attempted;

    void write(DrilledStore store) throws Exception {
        store.write(++attempted);
        numbers.add(attempted);
    }

    void verify(DrilledStore store) throws Exception {
        Collection<Integer> held = store.held(attempted);
        boolean kept = store.replaces()
                ? numbers.isEmpty() || held.stream().anyMatch(number -> number >= numbers.get(numbers.size() - 1))
                : held.containsAll(numbers);
        Assertions.assertTrue(
                kept && held.stream().allMatch(number -> number >= 1 && number <= attempted),
                "of " + attempted + " writes it acknowledged " + numbers + ", and holds " + held);
    }
}
