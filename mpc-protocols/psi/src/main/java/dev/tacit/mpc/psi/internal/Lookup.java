package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.math.IntMath;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.fss.Dpf;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The sizes of one lookup, which all parties work out alike. The table is cut into bins, and every bin gets the same number of
 * queries: so many that the three rows of all contacts overflow one with a probability under 2^-40.
 *
 * @param load the queries of each bin
 */
public record Lookup(int contacts, int rows, int rowsPerBin, int load, Cells cells) {
    public static final String TOPIC = "contacts";
    /** The server that shuffles the masks. */
    public static final int SHUFFLER = 0;
    /** The server that ends up with the masked blocks, and intersects them with the client. */
    public static final int MATCHER = 1;
    /** The kind of request that asks for the OPRF; 0 and 1 name a table. */
    public static final byte OPRF = 2;
    /** A request starts with its kind and its number of contacts. */
    public static final int HEADER = 1 + Integer.BYTES;

    // A server scans this many bytes for one query in the time that a link of 400 Mbit/s takes for one.
    private static final double SCANNED_PER_SENT = 2600;
    private static final int TAG_BYTES = 9;

    /** Tries numbers of bins, and takes the least sum of scanning and sending. */
    public static Lookup choose(int contacts, int rows, Cells cells) {
        return IntStream.iterate(
                        1, bins -> bins <= Math.min(rows, CuckooHash.WAYS * contacts), bins -> bins + 1 + bins / 8)
                .map(bins -> IntMath.divide(rows, bins, RoundingMode.CEILING))
                .mapToObj(size -> new Lookup(contacts, rows, size, loadFor(contacts, rows, size), cells))
                .min(Comparator.comparingDouble(Lookup::cost))
                .orElseThrow();
    }

    /** Which key of each pair a server gets. */
    public static int sideOf(int place) {
        return place == 1 || place == 2 ? 1 : 0;
    }

    public static byte[] header(int kind, int contacts) {
        return ByteBuffer.allocate(HEADER).put((byte) kind).putInt(contacts).array();
    }

    public int bins() {
        return IntMath.divide(rows, rowsPerBin, RoundingMode.CEILING);
    }

    public int queries() {
        return bins() * load;
    }

    public Dpf dpf() {
        return Dpf.bits(rowsPerBin);
    }

    /** The length of a block for every query. */
    public int bytes() {
        return queries() * cells.rowBytes();
    }

    private double cost() {
        double keys = 2.0 * bins() * dpf().encodedBytes(load);
        double blocks = 3.0 * bytes()
                + (double) CuckooHash.WAYS * queries() * (cells.rowBytes() - cells.lanes() * (BLOCK - TAG_BYTES));
        return keys + blocks + (double) load * rows * cells.rowBytes() / SCANNED_PER_SENT;
    }

    /** A contact's third row is drawn from all but two, which bounds the chance of each draw. Sums the binomial's tail. */
    private static int loadFor(int contacts, int rows, int rowsPerBin) {
        int draws = CuckooHash.WAYS * contacts;
        double p = rowsPerBin / (rows - 2.0);
        if (p >= 1) {
            return draws;
        }
        double logTerm = draws * StrictMath.log(p);
        double logOdds = StrictMath.log((1 - p) / p);
        double allowed = Math.scalb(1.0, -40) / IntMath.divide(rows, rowsPerBin, RoundingMode.CEILING);
        int load = draws;
        for (double tail = StrictMath.exp(logTerm); tail <= allowed; tail += StrictMath.exp(logTerm)) {
            logTerm += StrictMath.log(load / (draws - load + 1.0)) + logOdds;
            load--;
        }
        return load;
    }
}
