package dev.tacit.mpc.gmw;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.gmw.internal.GmwSharing;
import dev.tacit.mpc.spi.Sharing;

/**
 * Boolean sharing for 2 to 32 parties: Goldreich, Micali and Wigderson (1987), with triples from random OTs (Asharov,
 * Lindell, Schneider and Zohner, 2013) and vector ANDs (Demmler, Schneider and Zohner, "ABY", section III-B).
 *
 * <p>XOR is free. Each layer of ANDs takes one round, and an AND of one bit with any number of others takes two OTs per
 * pair of parties. Semi-honest parties learn their outputs and nothing else, unless all the others collude with them
 * too: one honest party's inputs stay secret from the rest together.
 *
 * <p>Threads may share it.
 */
public final class Gmw {
    /** The sharing, for {@link Program#in} and {@link SecretInt#in}. */
    public static final Sharing SHARING = new GmwSharing();

    private Gmw() {}
}
