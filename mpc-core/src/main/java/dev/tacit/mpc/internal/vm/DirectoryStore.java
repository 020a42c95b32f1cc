package dev.tacit.mpc.internal.vm;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.internal.SealedFile;
import dev.tacit.mpc.internal.net.Certificates;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.plan.PlanStep;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.kernel.Buffer;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Prepared runs on disk, a file each. A file's body says for which parties, plan and position it was made, and then has
 * each step's material after its length. Spending a run deletes its file, which only one taker can do.
 */
final class DirectoryStore implements SetupStore {
    private static final SealedFile FORMAT = new SealedFile("TACITSET", 1, "prepared setup");
    private static final String SUFFIX = ".setup";
    private static final int COPY_BYTES = 1 << 16;

    private final byte[] binding;
    private final Path directory;
    private final NavigableSet<Position> positions = new TreeSet<>();

    DirectoryStore(Path root, Mesh mesh, Plan plan) {
        Hasher hasher = Hashing.sha256()
                .newHasher()
                .putInt(mesh.me())
                .putBytes(plan.digest().toBytes());
        mesh.network().peers().forEach(peer -> hasher.putUnencodedChars(Certificates.fingerprint(peer.certificate())));
        this.binding = hasher.hash().asBytes();
        this.directory = root.resolve(HexFormat.of().formatHex(binding, 0, 16));
        if (Files.isDirectory(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                files.map(file -> String.valueOf(file.getFileName()))
                        .filter(name -> name.matches("[0-9a-f]{" + 2 * Position.BYTES + "}\\" + SUFFIX))
                        .forEach(name -> positions.add(
                                Position.read(ByteBuffer.wrap(HexFormat.of().parseHex(name, 0, 2 * Position.BYTES)))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public NavigableSet<Position> positions() {
        return positions;
    }

    @Override
    public void add(Position position, Maker maker) {
        try {
            Files.createDirectories(directory);
            if (position.run() == 0) {
                WholeFile.deleteAbandonedDrafts(directory);
            }
            FORMAT.write(file(position), out -> {
                out.write(Bytes.concat(binding, position.toBytes()));
                maker.make(material -> append(material, out));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        positions.add(position);
    }

    @Override
    public Optional<Setup> spend(Position position) {
        Optional<Setup> setup = open(position);
        positions.remove(position);
        try {
            WholeFile.delete(file(position));
            return setup;
        } catch (NoSuchFileException spentByAnotherSession) {
            setup.ifPresent(Setup::close);
            return Optional.empty();
        } catch (IOException e) {
            setup.ifPresent(Setup::close);
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void discard(Position position) {
        positions.remove(position);
        try {
            Files.deleteIfExists(file(position));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {}

    private Optional<Setup> open(Position position) {
        try {
            Stored stored = new Stored(FORMAT.open(file(position)));
            byte[] expected = Bytes.concat(binding, position.toBytes());
            if (Arrays.equals(stored.in().readNBytes(expected.length), expected)) {
                return Optional.of(stored);
            }
            stored.close();
            throw new IOException(file(position) + ": was made for other parties, another program or another run");
        } catch (IOException e) {
            System.getLogger("dev.tacit.mpc").log(Level.WARNING, "Prepared setup is passed over: " + e.getMessage());
            return Optional.empty();
        }
    }

    private Path file(Position position) {
        return directory.resolve(HexFormat.of().formatHex(position.toBytes()) + SUFFIX);
    }

    private static void append(Buffer material, DataOutputStream out) {
        try (material) {
            out.writeInt(material.length());
            for (int at = 0; at < material.length(); at += COPY_BYTES) {
                out.write(material.slice(at, Math.min(COPY_BYTES, material.length() - at))
                        .toByteArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Stored(DataInputStream in) implements Setup {
        @Override
        public Buffer next(PlanStep step) {
            try {
                return Buffer.copyOf(in.readNBytes(in.readInt()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
