package dev.tacit.mpc.sixpack.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.testkit.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import picocli.CommandLine;

/** What {@code sixpack init} writes, with its roles as threads or as processes. Its main is a role that a test can kill. */
final class Trial implements AutoCloseable {
    static final List<String> SERVERS = List.of("ixp", "auditor");
    static final List<String> MEMBERS = List.of("alice", "bob", "carol");

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    final Path directory;
    final int port;
    final List<String> log = new CopyOnWriteArrayList<>();

    private final String mode;
    private final Map<String, Thread> threads = new HashMap<>();
    private final Map<String, Process> processes = new HashMap<>();

    Trial(Path directory, String mode) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        this.directory = directory;
        this.mode = mode;
        verb(log::add, "init", "--out=" + directory, "--port=" + port, "--mode=" + mode);
    }

    public static void main(String[] arguments) throws IOException {
        verb(System.out::println, arguments);
    }

    static Report verb(Consumer<String> notices, String... arguments) throws IOException {
        Task task = Iterables.getLast(new CommandLine(new SixpackCommand())
                        .parseArgs(arguments)
                        .asCommandLineList())
                .getCommand();
        return task.run(new Launch(Options.defaults(), Optional.empty(), notices));
    }

    void start(String role, String... more) {
        Thread thread = new Thread(() -> {
            try {
                verb(line -> log.add(role + ": " + line), arguments(role, more));
            } catch (IOException | RuntimeException e) {
                log.add(role + " failed: " + Throwables.getStackTraceAsString(e));
            }
        });
        threads.put(role, thread);
        thread.start();
    }

    void stop(String role) {
        Thread thread = threads.remove(role);
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread);
    }

    void spawn(String role, String... more) {
        watch(
                role,
                Jvm.start(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Trial.class, arguments(role, more)));
    }

    void watch(String role, Process process) {
        processes.put(role, process);
        Thread reader = new Thread(() -> {
            try {
                process.inputReader().lines().forEach(line -> log.add(role + ": " + line));
            } catch (UncheckedIOException killed) {
                log.add(role + " was killed");
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    Process process(String role) {
        return processes.get(role);
    }

    /** As {@code kill -9}. */
    void kill(String role) {
        processes.remove(role).destroyForcibly().onExit().join();
    }

    Path file(String name) {
        return directory.resolve(name);
    }

    void edit(String name, String from, String to) throws IOException {
        String text = Files.readString(file(name));
        assertThat(text).contains(from);
        Files.writeString(file(name), text.replace(from, to));
    }

    String show(String member, String prefix) throws IOException {
        return String.join(
                "\n",
                verb(log::add, "show", prefix, "--control=" + file(member + ".sock"))
                        .lines());
    }

    /** Returns the status and the body. */
    String get(String role, String path) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create("http://" + metrics(role) + path).toURL().openConnection(Proxy.NO_PROXY);
        try (InputStream body = http.getResponseCode() == 200 ? http.getInputStream() : http.getErrorStream()) {
            return http.getResponseCode() + " " + new String(body.readAllBytes(), StandardCharsets.UTF_8);
        } finally {
            http.disconnect();
        }
    }

    void awaitHealthy(String... roles) {
        for (String role : roles) {
            eventually(() -> assertThat(get(role, "/health")).as(role).isEqualTo("200 ok\n"));
        }
    }

    /** Routers converge in their own time, and offer nothing to wait on. */
    void eventually(ThrowingCallable check) {
        for (long start = System.nanoTime(); ; ) {
            Throwable failure = catchThrowable(check);
            if (failure == null) {
                return;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError(failure + "\n" + String.join("\n", log), failure);
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
    }

    @Override
    public void close() {
        List.copyOf(processes.keySet()).forEach(this::kill);
        List.copyOf(threads.keySet()).forEach(this::stop);
        assertThat(log).noneMatch(line -> line.contains(" failed: "));
    }

    private String metrics(String role) {
        return (SERVERS.contains(role)
                        ? "127.0.4." + (SERVERS.indexOf(role) + 1)
                        : "127.0.5." + (MEMBERS.indexOf(role) + 1))
                + ":" + port;
    }

    /** As in the trial's script. A role with a network file of its own uses that. */
    private String[] arguments(String role, String... more) {
        Path own = file(role + "-network.yaml");
        List<String> words = Lists.newArrayList(
                SERVERS.contains(role) ? "server" : "member",
                "--network=" + (Files.exists(own) ? own : file("network.yaml")),
                "--party=" + role,
                "--metrics=" + metrics(role));
        int n = MEMBERS.indexOf(role) + 1;
        if (n > 0) {
            words.addAll(List.of(
                    "--policy=" + file(role + ".yaml"),
                    "--bgp=127.0.2." + n + ":" + port,
                    "--router=127.0.3." + n + "=192.0.2." + n,
                    "--control=" + file(role + ".sock")));
        } else {
            Path list = file(role + "-members.csv");
            words.addAll(List.of("--members=" + (Files.exists(list) ? list : file("members.csv")), "--mode=" + mode));
        }
        if (role.equals("ixp")) {
            words.add("--port-preferences=" + file("ports.csv"));
        }
        words.addAll(List.of(more));
        return words.toArray(String[]::new);
    }
}
