package dev.tacit.mpc.spi;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Subroutine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A kind of file that describes a function, found through {@link ServiceLoader}. It has no state, and threads may share
 * it. A format of gates builds a {@link GateList}; one of words defines a {@link Subroutine} itself.
 */
public interface CircuitFormat extends Plugin {

    /** Returns whether a file is of this format, given its name and up to 64 KiB of its start, decoded as UTF-8. */
    boolean recognizes(String fileName, String start);

    /**
     * Reads a file.
     *
     * @param file for messages, and for finding the files that it refers to
     * @param contents uncompressed and unbuffered
     * @param settings the user's choices, by names that the format documents
     * @throws IllegalArgumentException starting with {@code file:line:}, if the contents are at fault
     */
    Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException;
}
