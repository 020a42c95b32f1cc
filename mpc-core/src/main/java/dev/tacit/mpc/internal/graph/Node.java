package dev.tacit.mpc.internal.graph;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Origin;
import dev.tacit.mpc.Type;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation of a {@link Body}. Its operands are the positions of earlier nodes. */
public record Node(
        Op op,
        Type type,
        int lanes,
        int[] operands,
        @Nullable Object detail,
        Origin origin) {
    public static final int MAX_LANES = 1 << 26;

    public Node {
        checkArgument(lanes >= 1 && lanes <= MAX_LANES, "a value has 1 to %s lanes, not %s", MAX_LANES, lanes);
    }

    public <T> T detail(Class<T> kind) {
        return kind.cast(requireNonNull(detail));
    }

    @SuppressWarnings("unchecked") // The detail of every CONSTANT.
    public List<BigInteger> constants() {
        return detail(List.class);
    }
}
