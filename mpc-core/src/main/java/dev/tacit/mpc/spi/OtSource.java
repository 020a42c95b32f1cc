package dev.tacit.mpc.spi;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.Kernel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** A way to make correlated oblivious transfers, found through {@link ServiceLoader}. Threads may share it. */
public interface OtSource extends Plugin {
    /** Returns the source that the setting {@code ot} names, or else the default, or empty if none is installed. */
    static Optional<OtSource> of(Options options) {
        List<OtSource> all = Plugins.all(OtSource.class);
        String name = options.settings().get("ot");
        return name != null
                ? Optional.of(Plugins.named(OtSource.class, name))
                : all.stream().max(Comparator.comparing(OtSource::isDefault).thenComparing(OtSource::name));
    }

    /** Returns whether it serves when the options name none. */
    default boolean isDefault() {
        return false;
    }

    /** Returns what one {@linkplain CorrelatedOts#receiveRandom extension} by so many random OTs sends. */
    long bytes(int count);

    /**
     * Does the public-key work for both directions, once per connection.
     *
     * @param first true on one side and false on the other
     */
    CorrelatedOts connect(Channel channel, boolean first, Kernel kernel);
}
