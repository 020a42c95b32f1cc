package dev.tacit.mpc.yao;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.yao.internal.YaoSharing;

/**
 * Yao sharing for two parties: garbled circuits (Yao, 1986) with free XOR (Kolesnikov and Schneider, 2008) and
 * half-gates (Zahur, Rosulek and Evans, 2015), as in Demmler, Schneider and Zohner, "ABY", section III-C.
 *
 * <p>Party 0 garbles and party 1 evaluates. An AND costs 32 bytes and no round; the tables depend on no input, so they
 * stream while party 1 works or are {@linkplain Session#prepare sent ahead}. A semi-honest party learns its outputs and
 * nothing else.
 *
 * <p>Threads may share it.
 */
public final class Yao {
    /** The sharing, for {@link Program#in} and {@link SecretInt#in}. */
    public static final Sharing SHARING = new YaoSharing();

    private Yao() {}
}
