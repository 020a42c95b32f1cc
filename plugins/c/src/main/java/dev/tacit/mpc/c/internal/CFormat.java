package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/**
 * Plain C, entered at {@code mpc_main}. The settings are {@code unroll} for the rounds of a loop without a public bound,
 * {@code define.NAME} for each macro, and {@code cpp} for the preprocessor.
 */
public final class CFormat implements CircuitFormat {
    private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.c(\\.gz|\\.bz2)?");
    private static final Pattern ENTRY = Pattern.compile("\\bmpc_main\\s*\\(");
    // The program's recursion and nesting become the compiler's.
    private static final long STACK_BYTES = 1L << 28;

    @Override
    public String name() {
        return "c";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        return FILE_NAME.matcher(fileName).matches() || ENTRY.matcher(start).find();
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        String given = settings.get("unroll");
        Integer unroll = given == null ? Integer.valueOf(0) : Ints.tryParse(given.strip());
        if (unroll == null || given != null && unroll < 1) {
            throw new IllegalArgumentException("--unroll takes a number of rounds, from 1 up");
        }
        return compile(Preprocessor.run(file, contents, settings), unroll);
    }

    static Circuit compile(Source source, int unroll) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> execute(source, unroll),
                            task -> new Thread(null, task, "tacit-c", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw new IllegalArgumentException(source.file() + ": is nested too deeply");
            }
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    private static Circuit execute(Source source, int unroll) {
        CParser.UnitContext unit = source.parse();
        Execution execution = new Execution(unit, unroll);
        try {
            return new EntryPoint(execution, source).compile(unit);
        } catch (Refusal refusal) {
            throw source.error(execution.terms.site().getStart(), refusal.reason());
        }
    }
}
