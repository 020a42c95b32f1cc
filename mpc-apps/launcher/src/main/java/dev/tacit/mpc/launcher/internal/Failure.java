package dev.tacit.mpc.launcher.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.PeerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ServiceConfigurationError;
import org.jspecify.annotations.Nullable;

/** An error as the user sees it: an exit status and one line. */
record Failure(int status, String message) {
    static final int OUR_FAULT = 1;
    static final int BAD_INPUT = 2;
    static final int NETWORK = 3;

    static Failure of(Throwable thrown) {
        Throwable cause = thrown instanceof UncheckedIOException wrapper ? requireNonNull(wrapper.getCause()) : thrown;
        if (cause instanceof PeerException || cause instanceof BindException) {
            return oneLine(NETWORK, cause.getMessage());
        }
        if (cause instanceof FileSystemException problem && problem.getReason() == null) {
            return oneLine(BAD_INPUT, problem.getFile() + ": " + reason(problem));
        }
        if (cause instanceof IOException
                || cause instanceof IllegalArgumentException
                || cause instanceof ServiceConfigurationError) {
            return oneLine(BAD_INPUT, cause.getMessage());
        }
        if (cause instanceof NoClassDefFoundError && cause.getCause() instanceof ClassNotFoundException missing) {
            return oneLine(
                    BAD_INPUT,
                    "no jar has the class " + missing.getMessage() + "; put a plugin's libraries in its --plugin-dir");
        }
        if (cause instanceof OutOfMemoryError) {
            return oneLine(OUR_FAULT, "out of memory; give Java more, as in java -Xmx4g -jar mpc-cli.jar");
        }
        return oneLine(OUR_FAULT, "a fault in Tacit (" + cause + "); run again with --verbose and report the trace");
    }

    private static String reason(FileSystemException problem) {
        if (problem instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (problem instanceof FileAlreadyExistsException) {
            return "already exists and is left as it is; move it, or choose another place";
        }
        return problem instanceof AccessDeniedException ? "permission denied" : "cannot be used";
    }

    /** A message may quote a file, whose control characters must not reach the terminal. */
    static String oneLine(@Nullable String message) {
        return String.valueOf(message).replaceAll("\\p{Cc}+", " ");
    }

    private static Failure oneLine(int status, @Nullable String message) {
        return new Failure(status, oneLine(message));
    }
}
