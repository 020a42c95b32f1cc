package dev.tacit.mpc.spi;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceLoader;

/** A way to exchange messages that hides who talks to whom, found through {@link ServiceLoader}. Threads may share it. */
public interface Messaging extends Plugin {
    /** How a client reaches the place where messages wait. Immutable. */
    final class Route {
        private final Optional<InetSocketAddress> proxy;

        private Route(Optional<InetSocketAddress> proxy) {
            this.proxy = proxy;
        }

        /** Goes through a SOCKS5 port, such as Tor's, and never around it. */
        public static Route socks(InetSocketAddress proxy) {
            return new Route(Optional.of(proxy));
        }

        /** Goes directly. The server then sees whose address reads and writes what, and so who talks to whom. */
        public static Route insecureDirect() {
            return new Route(Optional.empty());
        }

        /** Returns the proxy, or empty for a direct route. */
        public Optional<InetSocketAddress> proxy() {
            return proxy;
        }
    }

    /**
     * How a client runs.
     *
     * @param directory keeps its keys and history, for its owner alone
     * @param lookupInterval how often it asks the directory of keys, which should be the same for all users
     * @param pollInterval how long it waits, on average, between two looks at a place where messages may wait
     */
    record Settings(
            Path directory,
            Network servers,
            Route route,
            Duration lookupInterval,
            Duration pollInterval,
            Options options) {
        /** Checks the intervals. */
        public Settings {
            checkArgument(lookupInterval.toMillis() > 0 && pollInterval.toMillis() > 0, "an interval must be positive");
        }
    }

    /** Opens or creates an account's files, and works for it in the background until it is closed. */
    Mailbox open(Settings settings) throws IOException;
}
