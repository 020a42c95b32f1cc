package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one party learned from a run, by name. Immutable; {@code toString} shows the names alone. */
public final class Outputs {
    /**
     * Starts the name of an output of one bit that says that a run has no result; the rest of the name is the reason. If
     * the bit is set, reading any output throws an {@link IllegalArgumentException} with that reason.
     */
    public static final String FAILURE = "no result: ";

    private final ImmutableMap<String, Values> opened;
    private final Optional<String> failure;
    private final ImmutableMap<String, Shares> shared;
    private final Stats stats;

    Outputs(Map<String, Values> opened, Map<String, Shares> shared, Stats stats) {
        this.opened = ImmutableMap.copyOf(Maps.filterKeys(opened, name -> !name.startsWith(FAILURE)));
        this.failure = opened.entrySet().stream()
                .filter(output -> output.getKey().startsWith(FAILURE)
                        && output.getValue().get(0).signum() != 0)
                .map(Map.Entry::getKey)
                .findFirst();
        this.shared = ImmutableMap.copyOf(shared);
        this.stats = stats;
    }

    /** Returns the names of the outputs that were opened to this party, in the program's order. */
    public Set<String> names() {
        return opened.keySet();
    }

    /** Returns an opened output with all its lanes. */
    public Values get(String name) {
        return find(opened, name, "was opened to this party");
    }

    /** Returns whether an opened output of one lane is other than zero. */
    public boolean getBoolean(String name) {
        return getBigInteger(name).signum() != 0;
    }

    /**
     * Returns an opened output of one lane.
     *
     * @throws ArithmeticException if a long cannot hold it
     */
    public long getLong(String name) {
        return getBigInteger(name).longValueExact();
    }

    /** Returns an opened output of one lane. */
    public BigInteger getBigInteger(String name) {
        Values values = get(name);
        checkArgument(values.lanes() == 1, "output %s has %s lanes; read it with get", name, values.lanes());
        return values.get(0);
    }

    /** Returns this party's part of an output that stayed shared. */
    public Shares getShares(String name) {
        return find(shared, name, "stayed shared");
    }

    /** Returns what the run took. */
    public Stats stats() {
        return stats;
    }

    @Override
    public String toString() {
        return "outputs " + opened.keySet() + ", shares " + shared.keySet();
    }

    private <T> T find(Map<String, T> outputs, String name, String how) {
        if (failure.isPresent()) {
            throw new IllegalArgumentException(failure.get());
        }
        T output = outputs.get(name);
        if (output == null) {
            throw new IllegalArgumentException("no output " + name + " " + how + ", only " + outputs.keySet());
        }
        return output;
    }
}
