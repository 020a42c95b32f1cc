package com.example.auction;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;

/**
 * The setup: a fresh sharing of zero for every operand of an AND, without a message. A party's share is the XOR of the
 * streams that it has in common with its two neighbours, so each of them lacks one of its terms.
 */
final class ZeroShares implements Sharing.Preparer {
    private final Kernel kernel;
    private final AesCtr withNext;
    private final AesCtr withPrevious;

    ZeroShares(Context context) {
        kernel = context.options().kernel();
        withNext = new AesCtr(kernel, context.commonKey(Trio.next(context.me()), "zeros"));
        withPrevious = new AesCtr(kernel, context.commonKey(Trio.previous(context.me()), "zeros"));
    }

    @Override
    public Buffer prepare(Step step) {
        if (step.kind() != Step.Kind.AND) {
            return Buffer.EMPTY;
        }
        try (Buffer term = Buffer.allocate(Trio.operandBytes(step)).filledBy(withPrevious::fill)) {
            return Buffer.allocate(term.length()).filledBy(share -> {
                withNext.fill(share);
                kernel.xor(share, term, share);
            });
        }
    }

    @Override
    public void close() {}
}
