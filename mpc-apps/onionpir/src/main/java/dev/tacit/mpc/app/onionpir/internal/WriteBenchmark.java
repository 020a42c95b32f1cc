package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.onionpir.internal.Crypto;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes letters as clients do, each over a connection of its own. Getting the tokens is not timed. */
public final class WriteBenchmark implements Benchmark.Scalable {
    private static final int WRITERS = 4;
    private static final int LETTERS_EACH = 25;

    @Override
    public String name() {
        return "onionpir-write";
    }

    @Override
    public String workload() {
        return "letters to dead drops from 4 threads, each with a new connection, a token and a commit to disk; no proxy";
    }

    @Override
    public String unit() {
        return "letter";
    }

    @Override
    public Trial start(Options options, int scale) {
        try {
            return new Writing(options, scale * LETTERS_EACH);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Writing implements Trial {
        private final Map<String, String> codes = new ConcurrentHashMap<>();
        private final ScratchDirectory scratch = ScratchDirectory.create();
        private final Options options;
        private final int lettersEach;
        private final LocalService service;

        Writing(Options options, int lettersEach) throws IOException {
            this.options = options;
            this.lettersEach = lettersEach;
            this.service = new LocalService(
                    new ControlServer.Settings(
                            scratch.path().resolve("control"),
                            codes::put,
                            2,
                            WRITERS * lettersEach,
                            Duration.ofHours(1)),
                    options,
                    Clock.systemUTC());
        }

        @Override
        public Sample run() {
            List<List<byte[]>> tokens = Lists.partition(tokensOfANewUser(), lettersEach);
            long before = letters();
            long start = System.nanoTime();
            List<Long> bytes = Loopback.runRoles(tokens.stream()
                    .<Supplier<Long>>map(
                            own -> () -> own.stream().mapToLong(this::write).sum())
                    .toList());
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            int written = WRITERS * lettersEach;
            checkState(letters() - before == written, "the benchmark lost a letter");
            return new Sample(
                    written, elapsed, bytes.stream().mapToLong(Long::longValue).sum());
        }

        @Override
        public void close() {
            try (scratch) {
                service.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private long letters() {
            return service.control().database().number("SELECT count(*) FROM letters");
        }

        private long write(byte[] token) {
            try (Link link = connect()) {
                Wire.call(
                        link.channel(OpenServer.STREAM),
                        Wire.PUT,
                        List.of(Crypto.random(Crypto.KEY), token, Crypto.random(Wire.LETTER_BYTES)));
                return link.traffic().sent() + link.traffic().received();
            }
        }

        private List<byte[]> tokensOfANewUser() {
            String address = "user" + codes.size() + "@example.org";
            byte[] password = Crypto.random(Crypto.KEY);
            try (Link link = connect();
                    PirClient mirrors = Directory.connect(service.network(), options)) {
                Channel server = link.channel(OpenServer.STREAM);
                Wire.call(server, Wire.REGISTER, List.of(Wire.bytes(address)));
                Wire.call(
                        server,
                        Wire.CONFIRM,
                        List.of(
                                Wire.bytes(address),
                                Wire.bytes(requireNonNull(codes.get(address))),
                                Crypto.random(Crypto.KEY),
                                password));
                Tokens key = Directory.read(mirrors).tokens();
                List<Tokens.Draft> drafts = key.drafts(WRITERS * lettersEach);
                return key.finish(
                        drafts,
                        Wire.call(
                                server,
                                Wire.TOKENS,
                                Stream.concat(
                                                Stream.of(Wire.bytes(address), password),
                                                drafts.stream().map(Tokens.Draft::blinded))
                                        .toList()));
            }
        }

        private Link connect() {
            return OpenCalls.callAnonymously(service.network().peers().get(0), options, Wire.TOPIC);
        }
    }
}
