package dev.tacit.mpc.marketplace.internal;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.internal.CsvRow;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The public rules of one problem: what an offer holds, and how it scores against the customer's request. */
interface Market {
    /** A secret column of the providers' files. */
    record Column(String name, Type type) {}

    /**
     * The scores, a lane per offer.
     *
     * @param fits whether the offer meets the request
     * @param merit unsigned, the greatest winning among those that fit; empty if all that fit are the answer
     */
    record Scores(SecretInt fits, Optional<SecretInt> merit) {}

    /** Returns the secret columns. */
    List<Column> columns();

    /** Returns a row's value for each column. */
    List<BigInteger> values(CsvRow row);

    /** Declares the customer's inputs, and scores the offers, which come column by column. */
    Scores score(ProgramBuilder p, List<SecretInt> offers, Party customer);
}
