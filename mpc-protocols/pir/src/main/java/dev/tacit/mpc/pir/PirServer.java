package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.PirTable;
import dev.tacit.mpc.pir.internal.Servers;
import dev.tacit.mpc.pir.internal.Versions;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One server of a database. It answers anonymous {@link PirClient}s from its own chunks, and learns of a request only who
 * made it and how many queries it has, unless as many servers collude as the layout's redundancy. It moves to a new
 * version when the manifest in its directory changes; a connection keeps the version that it began with. Threads may
 * share it.
 */
public final class PirServer implements AutoCloseable {
    /** 256 connections, 64 from one address, and 1,000 queries a second for an address. */
    public static final ServerLimits DEFAULT_LIMITS = new ServerLimits(256, 64, 1000);

    private static final int MANIFEST_BYTES_PER_QUERY = 1 << 16;

    /**
     * What a server serves.
     *
     * @param directory holds the manifest and at least this server's chunks
     * @param place this server's position in the clients' network, from 0
     * @param fourRussians whether to precompute tables that quarter the reading, at four times the disk space
     */
    public record Settings(Path directory, int place, boolean fourRussians, ServerLimits limits) {}

    private record Version(Manifest manifest, Map<Integer, Function<PirTable.Selectors, byte[]>> chunks) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Version version && version.manifest.id().equals(manifest.id());
        }

        @Override
        public int hashCode() {
            return manifest.id().hashCode();
        }

        @Override
        public String toString() {
            return "the version of " + manifest.published();
        }
    }

    private final Kernel kernel;
    private final Settings settings;
    private final Versions<Version> versions;
    private final OpenServer server;

    /** Checks its chunks against the manifest, and starts listening. */
    public PirServer(Settings settings, InetSocketAddress address, Identity identity, Options options)
            throws IOException {
        this.kernel = options.kernel();
        this.settings = settings;
        this.versions = new Versions<>(
                settings.directory().resolve(Manifest.FILE_NAME), () -> load(settings, options.kernel()));
        try {
            this.server = OpenServer.start(
                    address, identity, List.of(), options, Request.TOPIC, settings.limits(), this::serve);
        } catch (RuntimeException e) {
            versions.close();
            throw e;
        }
    }

    /** Returns the bound address. */
    public InetSocketAddress address() {
        return server.address();
    }

    /** Looks for a new version now, and not within the next second. */
    public void reload() throws IOException {
        versions.reload();
    }

    @Override
    public void close() {
        server.close();
        versions.close();
    }

    private static Version load(Settings settings, Kernel kernel) throws IOException {
        Manifest manifest = Manifest.read(settings.directory().resolve(Manifest.FILE_NAME));
        Layout layout = manifest.layout();
        checkArgument(
                settings.place() < layout.servers(),
                "%s: was built for %s servers, and this is number %s",
                settings.directory(),
                layout.servers(),
                settings.place() + 1);
        Map<Integer, Function<PirTable.Selectors, byte[]>> chunks = new LinkedHashMap<>();
        for (int chunk : layout.chunksOf(settings.place())) {
            Path path = settings.directory().resolve(manifest.chunkFile(chunk));
            try (FileChannel file = FileChannel.open(path)) {
                checkArgument(
                        file.size() == (long) manifest.rows() * layout.blockBytes(),
                        "%s: has the wrong length; copy it again",
                        path);
                PirTable table = new PirTable(kernel, file, 0, manifest.rows(), layout.blockBytes());
                checkArgument(
                        IntStream.range(0, manifest.rows())
                                .parallel()
                                .allMatch(row -> manifest.matches(
                                        row * layout.servers() + chunk,
                                        table.row(row).asByteBuffer())),
                        "%s: does not match the manifest; copy it again",
                        path);
                chunks.put(
                        chunk,
                        settings.fourRussians()
                                ? new FourRussians(kernel, table, settings.directory())::answer
                                : table::answer);
            }
        }
        return new Version(manifest, chunks);
    }

    private void serve(OpenServer.Caller caller) {
        Channel channel = caller.channel();
        Version version = Servers.offerVersions(
                channel,
                settings.place(),
                versions.all(),
                each -> each.manifest().id());
        while (true) {
            try (Buffer request = channel.receiveAtMost(Request.MAX_BYTES)) {
                channel.send(answer(caller, version, request));
            } catch (IllegalArgumentException e) {
                throw channel.reject("sent a wrong request: " + e.getMessage());
            }
        }
    }

    private byte[] answer(OpenServer.Caller caller, Version version, Buffer request) {
        checkArgument(request.length() >= Request.HEADER, "it is too short");
        Manifest manifest = version.manifest();
        byte kind = request.getByte(0);
        int count = Ints.fromByteArray(request.slice(1, Integer.BYTES).toByteArray());
        Buffer body = request.from(Request.HEADER);
        if (kind == Request.MANIFEST) {
            caller.spend(1 + manifest.encoding().length / MANIFEST_BYTES_PER_QUERY);
            return manifest.encoding();
        }
        if (kind == Request.AUDIT) {
            Function<PirTable.Selectors, byte[]> chunk = version.chunks().get(count);
            checkArgument(
                    chunk != null && body.length() == Kernel.rowBytes(manifest.rows()), "it is for another chunk");
            caller.spend(1);
            return chunk.apply(PirTable.Selectors.of(body, 1));
        }
        checkArgument(
                count > 0 && count <= Request.maxQueries(manifest),
                "a request has 1 to %s queries",
                Request.maxQueries(manifest));
        checkArgument(kind == Request.RAID || kind == Request.DPF, "its kind is unknown");
        caller.spend(count);
        return Bytes.concat(version.chunks().entrySet().stream()
                .map(chunk -> kind == Request.RAID
                        ? raid(manifest, chunk.getKey(), chunk.getValue(), count, body)
                        : chunk.getValue().apply(keys(manifest, chunk.getKey(), count, body)))
                .toArray(byte[][]::new));
    }

    private byte[] raid(
            Manifest manifest, int chunk, Function<PirTable.Selectors, byte[]> table, int count, Buffer body) {
        int bytes = count * Kernel.rowBytes(manifest.rows());
        checkArgument(body.length() == BLOCK + bytes, "it has the wrong length");
        try (Buffer bits = chunk == settings.place()
                ? body.from(BLOCK)
                : Request.expand(kernel, body.slice(0, BLOCK).toByteArray(), chunk, bytes)) {
            return table.apply(PirTable.Selectors.of(bits, count));
        }
    }

    private PirTable.Selectors keys(Manifest manifest, int chunk, int count, Buffer body) {
        Dpf dpf = Dpf.bits(manifest.rows());
        int bytes = dpf.encodedBytes(count);
        checkArgument(manifest.layout().servers() == 2 && body.length() == 2 * bytes, "it has the wrong length");
        DpfKeys keys = DpfKeys.fromBytes(body.slice(chunk * bytes, bytes).toByteArray());
        checkArgument(keys.dpf().equals(dpf) && keys.count() == count, "its keys are for another database");
        return PirTable.Selectors.of(kernel, keys);
    }
}
