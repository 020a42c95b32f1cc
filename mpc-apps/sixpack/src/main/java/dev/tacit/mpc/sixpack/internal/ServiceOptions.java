package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.sixpack.internal.service.Monitor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a server and a proxy have in common on the command line, as a picocli mixin. */
final class ServiceOptions {
    private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(10);

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Option(
            names = "--metrics",
            paramLabel = "HOST:PORT",
            order = 903,
            description = "Serve /metrics for Prometheus and /health there, over plain HTTP.")
    private @Nullable String metrics;

    Launch.Seat seat() throws IOException {
        return seatOptions.seat().orElseThrow(() -> new IllegalArgumentException("give --network and --party"));
    }

    /** Runs a service, which an interrupt stops, and lets it finish when the process is told to end. */
    Report serve(Service service) throws IOException {
        Thread serving = Thread.currentThread();
        CountDownLatch stopped = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            serving.interrupt();
            if (!Uninterruptibles.awaitUninterruptibly(stopped, LONGEST_SHUTDOWN)) {
                System.getLogger("dev.tacit.mpc").log(System.Logger.Level.WARNING, "Ending without a clean shutdown.");
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try (Monitor monitor = new Monitor(Optional.ofNullable(metrics).map(text -> address("--metrics", text)))) {
            service.run(monitor);
        } finally {
            stopped.countDown();
        }
        return Report.of(Map.of(), List.of());
    }

    static InetSocketAddress address(String option, String text) {
        HostAndPort parsed = HostAndPort.fromString(text.strip());
        checkArgument(parsed.hasPort() && !parsed.getHost().isEmpty(), "write %s as HOST:PORT or [IPv6]:PORT", option);
        InetSocketAddress address = new InetSocketAddress(parsed.getHost(), parsed.getPort());
        checkArgument(!address.isUnresolved(), "the host of %s has no address", option);
        return address;
    }

    interface Service {
        void run(Monitor monitor) throws IOException;
    }
}
