package dev.tacit.mpc.internal.compile;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sharings of one plan, numbered in the order in which the compiler meets them, and their wire memory. */
final class Arenas {
    private static final long MAX_BYTES = 2_000L << 20;
    private static final int PAGE = 4096;
    private static final int CACHE_LINE = 64;

    private final Source source;
    private final int parties;
    private final List<Sharing> sharings = new ArrayList<>();
    private final Map<Integer, Integer> sizes = new HashMap<>();
    private int defaultArena = -1;

    Arenas(Source source, int parties) {
        this.source = source;
        this.parties = parties;
    }

    int parties() {
        return parties;
    }

    List<Sharing> sharings() {
        return sharings;
    }

    int of(Sharing sharing) {
        int known = Iterables.indexOf(sharings, other -> other.name().equals(sharing.name()));
        if (known >= 0) {
            return known;
        }
        checkArgument(
                parties <= sharing.maxParties(),
                "%s works for at most %s parties, and there are %s",
                sharing.name(),
                sharing.maxParties(),
                parties);
        checkArgument(
                parties >= sharing.minParties(),
                "%s needs at least %s parties, and there are %s",
                sharing.name(),
                sharing.minParties(),
                parties);
        sharings.add(sharing);
        return sharings.size() - 1;
    }

    /** The sharings that may be chosen for what the program leaves open. */
    List<Sharing> candidates() {
        List<Sharing> named = source.tuning().candidates();
        return (named.isEmpty() ? installed() : named.stream())
                .sorted(Comparator.comparing(Sharing::name))
                .toList();
    }

    private Stream<Sharing> installed() {
        return Plugins.all(Sharing.class).stream().filter(sharing -> sharing.automatic() && sharing.worksFor(parties));
    }

    /** The Boolean sharing that whatever is left open takes, unless another is clearly better. */
    int byDefault() {
        if (defaultArena < 0) {
            defaultArena = of(source.sharing() != null ? source.sharing() : automatic(Sharing.Domain.BOOLEAN));
        }
        return defaultArena;
    }

    int anyRing() {
        int known = Iterables.indexOf(sharings, sharing -> sharing.domain() == Sharing.Domain.RING);
        return known >= 0 ? known : of(automatic(Sharing.Domain.RING));
    }

    boolean isRing(int arena) {
        return sharings.get(arena).domain() == Sharing.Domain.RING;
    }

    boolean isShallow(int arena) {
        return source.goal() != null ? source.goal() == Program.Goal.DEPTH : andsInteract(sharings.get(arena));
    }

    int rounds(Gate gate) {
        return switch (gate.kind()) {
            case PARAMETER, PART, CALL, XOR, MOVE -> 0;
            default -> sharings.get(gate.arena()).rounds(gate.stepKind(), gate.owner());
        };
    }

    int laneBits(int arena) {
        return arena == Plan.SHARES ? 1 : sharings.get(arena).laneBits();
    }

    int wireBytes(Gate gate) {
        int laneBits = laneBits(gate.arena());
        long bytes = laneBits == 1 ? Kernel.wireBytes(gate.lanes()) : (long) gate.lanes() * laneBits / 8;
        // Wires a whole number of pages apart would all compete for the same cache sets.
        return Ints.saturatedCast(bytes % PAGE == 0 ? bytes + CACHE_LINE : bytes);
    }

    /** Returns the offset of memory that no wire has had. */
    int extend(int arena, int bytes) {
        int alignment = Math.min(CACHE_LINE, Integer.lowestOneBit(bytes));
        long start = (size(arena) + alignment - 1L) / alignment * alignment;
        checkArgument(start + bytes <= MAX_BYTES, "the live wires need over 2,000 MiB; run fewer lanes at a time");
        sizes.put(arena, (int) start + bytes);
        return (int) start;
    }

    int size(int arena) {
        return sizes.getOrDefault(arena, 0);
    }

    /** Prefers a sharing without a round per layer of ANDs, where one works for this many parties. */
    private Sharing automatic(Sharing.Domain domain) {
        Function<Stream<Sharing>, Optional<Sharing>> best = among -> among.filter(sharing -> sharing.domain() == domain)
                .min(Comparator.comparing(Arenas::andsInteract).thenComparing(Sharing::name));
        return best.apply(source.tuning().candidates().stream())
                .or(() -> best.apply(installed()))
                .orElseThrow(
                        () -> new IllegalArgumentException("no " + domain.name().toLowerCase(Locale.ROOT)
                                + " sharing for " + parties + " parties is installed; depend on dev.tacit:tacit-all"));
    }

    private static boolean andsInteract(Sharing sharing) {
        return sharing.rounds(Step.Kind.AND, Step.EVERYONE) > 0;
    }
}
