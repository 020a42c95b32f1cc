package dev.tacit.mpc.genome.internal.engine;

import com.google.common.base.Ascii;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.util.List;
import java.util.function.Consumer;

/** A way for two servers to find the patients who carry all of some variants, with the part of each role. */
public interface Engine {
    /** The engines, the default first. */
    enum Kind {
        INDEXED,
        SCAN;

        /** Returns the engine. */
        public Engine on(Kernel kernel) {
            return this == INDEXED ? new IndexedEngine(kernel) : new ScanEngine(kernel);
        }

        @Override
        public String toString() {
            return Ascii.toLowerCase(name());
        }
    }

    /**
     * A server's XOR shares of bits, a byte each.
     *
     * @param patients whether each carries all the variants
     * @param wellFormed whether the client kept to the protocol
     */
    record Matches(byte[] patients, byte wellFormed) {}

    /** One server's half of the search of one cohort. */
    interface Search {
        /** Runs it on what the provider sent. */
        Matches run(Session session, Buffer genomes);
    }

    /** The provider pads its cohort. */
    Shape shape(Cohort cohort);

    /** Returns whether a provider's shape is one that can be searched. */
    boolean isPadded(Shape shape);

    /** Returns how many bytes each server holds. */
    long bytes(Shape shape);

    /** The provider sends each server its bytes, in pieces. */
    void share(Cohort cohort, Shape shape, List<Consumer<byte[]>> servers);

    /** The client makes a message for each server. */
    List<byte[]> ask(List<Variant> variants, List<Shape> cohorts);

    /** A server reads its message, or throws {@link IllegalArgumentException}, and has a search for each cohort. */
    List<Search> accept(byte[] message, int variants, List<Shape> cohorts);
}
