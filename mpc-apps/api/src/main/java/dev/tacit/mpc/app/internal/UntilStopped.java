package dev.tacit.mpc.app.internal;

import com.google.common.net.HostAndPort;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** Keeps a long-lived role up. */
public final class UntilStopped {
    private UntilStopped() {}

    /** Says that a server is up, and waits until the process is ended or this thread is interrupted. */
    public static Report serve(Launch launch, InetSocketAddress address) {
        return run(launch, "Listening on " + HostAndPort.fromParts(address.getHostString(), address.getPort()) + ".");
    }

    /** Gives a notice, and waits until the process is ended or this thread is interrupted. */
    public static Report run(Launch launch, String notice) {
        launch.notice(notice);
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            launch.notice("Stopping.");
        }
        return Report.of(Map.of(), List.of());
    }
}
