package dev.tacit.mpc.sixpack.internal.service;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/** A Unix socket on which a proxy answers its own user's questions: a prefix in, and JSON out. */
public final class ControlSocket implements AutoCloseable {
    private static final int MAX_QUESTION = 64;
    private static final int VERSION = 1;

    private final Path file;
    private final ServerSocketChannel socket;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("tacit-control"));

    /** Starts answering. A socket that a killed proxy has left is replaced. */
    public ControlSocket(Path file, Function<Prefix, Report> answers) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            checkArgument(
                    Files.readAttributes(file, BasicFileAttributes.class).isOther() && !isServed(file),
                    "%s is in use; choose another --control",
                    file);
            Files.delete(file);
        }
        this.socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            socket.bind(UnixDomainSocketAddress.of(file));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        } catch (IOException e) {
            socket.close();
            throw new IOException(file + ": cannot be a socket (" + e.getMessage() + "); choose another --control", e);
        }
        threads.execute(() -> accept(answers));
    }

    /** Asks the proxy whose socket a file is. */
    public static Report ask(Path file, Prefix prefix) throws IOException {
        ObjectMapper json = new ObjectMapper();
        JsonNode answer;
        try (SocketChannel proxy = SocketChannel.open(UnixDomainSocketAddress.of(file))) {
            proxy.write(StandardCharsets.US_ASCII.encode(prefix.toString()));
            proxy.shutdownOutput();
            answer = json.readTree(Channels.newInputStream(proxy));
        } catch (IOException e) {
            throw new IOException(
                    file + ": no proxy answers there (" + e.getMessage()
                            + "); give the --control of a running sixpack member",
                    e);
        }
        checkArgument(answer.path("version").asInt() == VERSION, "%s: the proxy there is of another release", file);
        return Report.of(
                json.convertValue(answer.get("result"), new TypeReference<Map<String, Object>>() {}),
                json.convertValue(answer.get("lines"), new TypeReference<List<String>>() {}));
    }

    @Override
    public void close() throws IOException {
        socket.close();
        Threads.stop(threads);
        Files.deleteIfExists(file);
    }

    private static boolean isServed(Path file) {
        try (SocketChannel other = SocketChannel.open(UnixDomainSocketAddress.of(file))) {
            return other.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private void accept(Function<Prefix, Report> answers) {
        try {
            while (true) {
                SocketChannel caller = socket.accept();
                threads.execute(() -> answer(caller, answers));
            }
        } catch (ClosedChannelException | RejectedExecutionException stopping) {
            return;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void answer(SocketChannel caller, Function<Prefix, Report> answers) {
        try (caller) {
            byte[] question = Channels.newInputStream(caller).readNBytes(MAX_QUESTION);
            Report report = answers.apply(Prefix.parse(new String(question, StandardCharsets.US_ASCII)));
            new ObjectMapper()
                    .writeValue(
                            Channels.newOutputStream(caller),
                            Map.of("version", VERSION, "result", report.result(), "lines", report.lines()));
        } catch (IOException | IllegalArgumentException callersOwnFault) {
            return;
        }
    }
}
