package dev.tacit.mpc.sixpack.internal.bench;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Two processes of {@code sixpack server} on loopback, started from the jar that this one runs from. */
final class ServerProcesses implements AutoCloseable {

    final Network network;
    /** The proxies'. */
    final List<Identity> identities = new ArrayList<>();

    private final ScratchDirectory directory = ScratchDirectory.create();
    private final List<Process> processes = new CopyOnWriteArrayList<>();
    private final Thread hook = new Thread(() -> processes.forEach(Process::destroyForcibly));

    ServerProcesses(Workload workload) throws IOException {
        List<Peer> peers = new ArrayList<>();
        try (ServerSocket first = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                ServerSocket second = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            peers.add(peer(create("first")).at((InetSocketAddress) first.getLocalSocketAddress()));
            peers.add(peer(create("second")).at((InetSocketAddress) second.getLocalSocketAddress()));
        }
        this.network = Network.of(peers);
        network.write(file("network.yaml"));
        for (String party : new Roster(workload.members).parties()) {
            identities.add(create(party));
        }
        CsvFile.write(
                file("members.csv"),
                List.of("member", "asn", "party", "preference"),
                Lists.transform(
                        workload.members,
                        member -> List.of(member.address(), member.asn(), member.party(), workload.port(member))));
    }

    void start(Mode mode, Options options) throws IOException {
        String jar = System.getProperty("java.class.path");
        checkArgument(
                Files.isRegularFile(Path.of(jar)),
                "sixpack bench starts its servers from mpc-cli.jar; run it with java -jar");
        Runtime.getRuntime().addShutdownHook(hook);
        for (Peer server : network.peers()) {
            List<String> command = Lists.newArrayList(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx1g",
                    "-XX:+UseParallelGC",
                    "-jar",
                    Path.of(jar).toAbsolutePath().toString(),
                    "sixpack",
                    "server",
                    "--network=network.yaml",
                    "--members=members.csv",
                    "--prefix-limit=" + (1 << 22),
                    "--party=" + server.name(),
                    "--mode=" + mode,
                    "--kernel=" + (options.kernel().name().equals("java") ? "java" : "auto"));
            if (processes.isEmpty()) {
                command.add("--port-preferences=members.csv");
            }
            if (options.insecurePlaintext()) {
                command.add("--insecure-plaintext");
            }
            processes.add(new ProcessBuilder(command)
                    .directory(directory.path().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
        }
    }

    /** Returns the processor time that both have used so far. */
    Duration cpuTime() {
        return processes.stream()
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Returns the most memory that each has had resident, in megabytes, where Linux tells it. */
    List<Long> peakMegabytes() throws IOException {
        List<Long> peaks = new ArrayList<>();
        for (Process process : processes) {
            Path status = Path.of("/proc", Long.toString(process.pid()), "status");
            if (Files.exists(status)) {
                Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith("VmHWM:"))
                        .forEach(line -> peaks.add(Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000));
            }
        }
        return peaks;
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        directory.close();
    }

    private Identity create(String name) throws IOException {
        Identity identity = Identity.generate(name);
        identity.write(file(name + ".key"), file(name + ".crt"));
        return identity;
    }

    private static Peer peer(Identity identity) {
        return Peer.of(identity.toString(), identity.certificate());
    }

    private Path file(String name) {
        return directory.path().resolve(name);
    }
}
