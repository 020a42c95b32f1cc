package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.math.IntMath;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Runs the circuits of one server, and keeps prepared setup in stock for the small ones that single updates need. Both
 * servers make the same calls, and so have the same stock. For one thread.
 */
final class Circuits {
    /** What fixes a program. Equal shapes are equal objects. */
    interface Shape {
        Program program();

        /** There must be few small shapes, since their setup stays in memory. */
        boolean isSmall();
    }

    private static final int STOCK = 8;
    private static final int CACHED_PROGRAMS = 256;

    private final Session session;
    private final LoadingCache<Shape, Program> programs =
            CacheBuilder.newBuilder().maximumSize(CACHED_PROGRAMS).build(CacheLoader.from(Shape::program));
    private final Map<Shape, Integer> stock = new LinkedHashMap<>();
    private Stats stats = Stats.NONE;

    Circuits(Session session) {
        this.session = session;
    }

    /** Rounds a size up to its three leading bits, so that few programs serve all sizes. */
    static int roundUp(int size) {
        int step = Math.max(1, Integer.highestOneBit(size) / 4);
        return IntMath.divide(size, step, RoundingMode.CEILING) * step;
    }

    boolean isFirst() {
        return session.me().index() == 0;
    }

    /** Returns this server's share as an input of a program. */
    Shares input(Type type, byte[] share) {
        return new Shares(Shares.Form.XOR, session.me(), 2, Values.ofBytes(type, share));
    }

    /** Returns this server's share of an output. */
    byte[] run(Shape shape, Inputs inputs, String output) {
        if (shape.isSmall()) {
            stock.merge(shape, 0, (left, unused) -> Math.max(0, left - 1));
        }
        Outputs outputs = session.run(programs.getUnchecked(shape), inputs);
        stats = stats.plus(outputs.stats());
        return outputs.getShares(output).values().toBytes();
    }

    /** Stocks a shape before its first use. */
    void expect(Shape shape) {
        stock.putIfAbsent(shape, 0);
    }

    int prepared() {
        return stock.values().stream().mapToInt(Integer::intValue).sum();
    }

    boolean isStocked() {
        return prepared() == STOCK * stock.size();
    }

    /** Prepares one run of the scarcest shape, which is quick enough for an update to wait for. */
    void prepare() {
        Shape scarcest =
                Collections.min(stock.entrySet(), Map.Entry.comparingByValue()).getKey();
        stats = stats.plus(session.prepare(programs.getUnchecked(scarcest), 1));
        stock.merge(scarcest, 1, Integer::sum);
    }

    Stats stats() {
        return stats;
    }
}
