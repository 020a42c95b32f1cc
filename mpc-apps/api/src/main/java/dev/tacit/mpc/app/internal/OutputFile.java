package dev.tacit.mpc.app.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks where a result will go. */
public final class OutputFile {
    private OutputFile() {}

    /** Finds out before a long run that its result would be lost, or would replace one of its inputs. Nulls are skipped. */
    public static void check(@Nullable Path out, Iterable<? extends @Nullable Path> inputs) throws IOException {
        if (out == null) {
            return;
        }
        Path directory = out.toAbsolutePath().getParent();
        checkArgument(
                directory != null && Files.isDirectory(directory) && !Files.isDirectory(out),
                "%s: --out must be a file in a directory that exists",
                out);
        for (Path input : inputs) {
            checkArgument(
                    input == null || !Files.exists(out) || !Files.isSameFile(out, input),
                    "%s: is an input too; choose another --out",
                    out);
        }
    }
}
