package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Call;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A function that is defined once and called from any program, which stores and compiles it once however often it is
 * called. Immutable.
 *
 * <p>A call runs by itself: under GMW, two calls take their rounds one after the other. To compute side by side, pass
 * lanes or {@linkplain #inline inline}.
 */
public final class Subroutine {
    private final Body body;
    private final boolean scalar;

    private Subroutine(Body body) {
        this.body = body;
        this.scalar = body.isScalar();
    }

    /** Defines a function of one-lane parameters. Unless it moves values between lanes, a call may pass any lanes. */
    public static Subroutine define(
            List<Type> parameters, BiFunction<ProgramBuilder, List<SecretInt>, List<SecretInt>> definition) {
        return define(parameters, Collections.nCopies(parameters.size(), 1), definition);
    }

    /** Defines a function whose parameters have the given lanes. */
    public static Subroutine define(
            List<Type> parameters,
            List<Integer> lanes,
            BiFunction<ProgramBuilder, List<SecretInt>, List<SecretInt>> definition) {
        checkArgument(!parameters.isEmpty(), "a function has at least one parameter");
        checkArgument(parameters.size() == lanes.size(), "every parameter needs its number of lanes");
        ProgramBuilder builder = new ProgramBuilder(false);
        List<SecretInt> values = IntStream.range(0, lanes.size())
                .mapToObj(i -> builder.parameter(parameters.get(i), lanes.get(i)))
                .toList();
        return new Subroutine(builder.finishFunction(definition.apply(builder, values)));
    }

    /** Returns the types of the parameters. */
    public List<Type> parameters() {
        return body.parameters().stream().map(id -> body.node(id).type()).toList();
    }

    /** Returns the types of the results. */
    public List<Type> results() {
        return body.results().stream().map(id -> body.node(id).type()).toList();
    }

    /** Calls the function and returns its results. */
    public List<SecretInt> call(SecretInt... arguments) {
        int scale = scale(arguments);
        ProgramBuilder builder = arguments[0].builder();
        return builder.call(new Call(body, 1, 0, scale), builder.ids(widen(arguments, scale)));
    }

    /** Copies the function into the caller, where it shares rounds with its neighbours and folds their constants. */
    public List<SecretInt> inline(SecretInt... arguments) {
        int scale = scale(arguments);
        return arguments[0].builder().inline(body, scale, widen(arguments, scale));
    }

    int parameterLanes(int index) {
        return body.node(body.parameters().get(index)).lanes();
    }

    private int scale(SecretInt[] arguments) {
        List<Type> types = Stream.of(arguments).map(SecretInt::type).toList();
        checkArgument(types.equals(parameters()), "the function takes %s, not %s", parameters(), types);
        return scalar ? Stream.of(arguments).mapToInt(SecretInt::lanes).max().orElseThrow() : 1;
    }

    private List<SecretInt> widen(SecretInt[] arguments, int scale) {
        return IntStream.range(0, arguments.length)
                .mapToObj(i -> arguments[i].broadcast(
                        scale * body.node(body.parameters().get(i)).lanes()))
                .toList();
    }
}
