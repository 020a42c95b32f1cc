package dev.tacit.mpc.fss;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.internal.Pairing;
import java.util.List;
import java.util.stream.IntStream;

/** The programs that finish an access to a {@link MaskedTable} or a {@link Floram}. The last few stay compiled. */
final class FloramPrograms {
    static final String OLD = "old";
    static final String NEW = "new";
    static final String CHANGE = "change";
    static final String STASHED_AT = "stashed at";
    static final String STASHED = "stashed";

    private static final String INDEX = "index";
    private static final String MASKED = "masked";

    private record Shape(Type type, int size, Type index, int lanes, int stash) {}

    private static final LoadingCache<Shape, Program> PROGRAMS = CacheBuilder.newBuilder()
            .maximumSize(16)
            .build(CacheLoader.from(shape -> Program.build(p -> define(p, shape))));

    private FloramPrograms() {}

    static Program read(Type type, int size, Type index, int lanes) {
        return PROGRAMS.getUnchecked(new Shape(type, size, index, lanes, 0));
    }

    /** Reads one element through a stash, and gives what a new value changes. */
    static Program access(Type type, int size, Type index, int stash) {
        return PROGRAMS.getUnchecked(new Shape(type, size, index, 1, stash));
    }

    /** The type of the indices that exist. */
    static Type position(int size) {
        return Type.uint(Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(size - 1)));
    }

    static Inputs inputs(Session session, Values key, Values indices, Values masked) {
        return Inputs.of(keyName(session.me().index()), key)
                .and(INDEX, Pairing.shares(session, indices))
                .and(MASKED, Pairing.shares(session, masked));
    }

    private static void define(ProgramBuilder p, Shape shape) {
        SecretInt index = p.inputShares(INDEX, shape.index(), shape.lanes());
        // A negative index becomes a huge one.
        Type wide = Type.uint(Math.max(shape.index().width(), Integer.SIZE));
        SecretInt exists = index.to(wide).lessThan(p.constant(wide, shape.size()));
        SecretInt position = index.to(position(shape.size()));
        SecretInt zero = p.constant(shape.type(), 0);
        List<SecretInt> keys = IntStream.range(0, 2)
                .mapToObj(party -> p.input(keyName(party), Party.of(party), MaskedTable.KEY))
                .toList();
        SecretInt old = MaskedTable.unmask(p.inputShares(MASKED, shape.type(), shape.lanes()), position, keys);
        if (shape.stash() > 0) {
            SecretInt changes = p.inputShares(STASHED_AT, position.type(), shape.stash())
                    .equalTo(position)
                    .select(p.inputShares(STASHED, shape.type(), shape.stash()), zero);
            old = old.xor(changes.reduce(SecretInt::xor));
            p.outputShares(CHANGE, exists.select(old.xor(p.inputShares(NEW, shape.type(), 1)), zero));
        }
        p.outputShares(OLD, exists.select(old, zero));
    }

    private static String keyName(int party) {
        return "key of party " + party;
    }
}
