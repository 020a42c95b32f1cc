package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.tacit.mpc.testkit.Jvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a heap of 256 MB, every command refuses a file that is far too large, and names it. */
@Tag("long")
class OversizedInputTest {
    private static final int MEBIBYTE = 1 << 20;

    /** Files that no sample of {@link UserFile} stands for, and how each starts. */
    private static final List<UserFile> OTHERS = List.of(
            new UserFile("network.yaml", false, "run --app psi --party a --network network.yaml", ""),
            new UserFile("dump.mrt", false, "run --app sixpack --mrt dump.mrt", "\0\0\0\0\0\r\0\2\177\0\0\0"));

    @TempDir
    Path directory;

    @Test
    void everyReaderRefuses() throws Exception {
        Jvm small = Jvm.run(List.of("-Xmx256m"), OversizedInputTest.class, directory.toString());
        assertThat(small.output().lines())
                .filteredOn(line -> !line.startsWith("refused "))
                .isEmpty();
        assertThat(small.output().lines()).hasSizeGreaterThan(2 * UserFile.ALL.size());
        System.out.println("Oversized input: " + small.output().lines().count() + " files refused");
    }

    /** Prints a line for each file. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        UserFile.writeSamples(directory);
        for (UserFile kind : Iterables.concat(UserFile.ALL, OTHERS)) {
            Path file = directory.resolve(kind.name());

            Files.writeString(file, kind.sample());
            try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
                sparse.setLength(3L << 30);
            }
            attempt(kind, directory, "3 GiB of zeros");
            pack(file, kind.sample(), "1", 1024);
            attempt(kind, directory, "a line of 1 GiB");
            if (kind.name().matches(".*\\.(yaml|json)")) {
                Files.writeString(file, "{\"a\": " + "[".repeat(100_000));
                attempt(kind, directory, "100,000 open brackets");
            }
            if (kind.name().endsWith(".csv")) {
                pack(
                        file,
                        kind.sample(),
                        Iterables.getLast(kind.sample().lines().toList()).replaceAll("[^,]+", "1") + "\n",
                        60);
                attempt(kind, directory, "60 MiB of rows");
                pack(file, kind.sample(), ",1", 60);
                attempt(kind, directory, "60 MiB of cells");
            }
            Files.writeString(file, kind.sample());
        }
    }

    private static void attempt(UserFile kind, Path directory, String what) throws IOException {

        UserFile.Outcome outcome = UserFile.run(kind.command(), directory);
        boolean refused = outcome.status() == Failure.BAD_INPUT
                && outcome.text().contains(kind.name())
                && outcome.text().length() < 500;
        System.out.println((refused ? "refused " : "not refused: ") + kind + ", " + what + ": "
                + Ascii.truncate(outcome.text().strip(), 300, "..."));
    }

    /** Writes a small gzip file that holds a start, and then so many MiB of repeats. */
    private static void pack(Path file, String start, String repeated, int mebibytes) throws IOException {
        byte[] member = gzip(repeated.repeat(MEBIBYTE / repeated.length()));
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(gzip(start));
            for (int i = 0; i < mebibytes; i++) {
                out.write(member);
            }
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return packed.toByteArray();
    }
}
