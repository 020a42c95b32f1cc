package dev.tacit.mpc.contract;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The contract over triples from encryption, at the least modulus and with fewer programs, since each product takes milliseconds. */
abstract class EncryptedTriplesContract extends SharingContract {
    private final Options options;

    EncryptedTriplesContract(String source) {
        super(2, options(source), Gmw.SHARING, Arithmetic.SHARING);
        this.options = options(source);
    }

    @Override
    @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
    void randomProgramsEqualPlainEvaluationAtThePredictedCost(@ForAll long seed) {
        super.randomProgramsEqualPlainEvaluationAtThePredictedCost(seed);
    }

    @Override
    @Property(tries = 2, seed = "2", shrinking = ShrinkingMode.OFF)
    void preparedSetupIsUsedUpAndThenStreamsAgain(@ForAll long seed) {
        super.preparedSetupIsUsedUpAndThenStreamsAgain(seed);
    }

    @Example
    void productsOfEveryShapeAreRightAmongThreeParties() {
        Program program = Program.build(p -> {
            SecretInt x = p.input("x", Party.of(0), Type.sint(13), 100).in(Arithmetic.SHARING);
            SecretInt y = p.input("y", Party.of(2), Type.sint(13), 3);
            p.output("wide", x.lanes(0, 3).matrixProduct(y, 3, 1, 3));
            p.output("long", x.matrixProduct(y, 100, 1, 3));
            p.output("mixed", x.lanes(0, 3).multiply(y).square());
        });
        List<Session> sessions = Loopback.open(3, options);
        try {
            Computation.withRandomInputs(program, 3, new Random(1)).verifyOn(sessions, options, false);
        } finally {
            sessions.forEach(Session::close);
        }
    }

    private static Options options(String source) {
        return Options.defaults().withSetting("triples", source).withSetting("triples.bits", "2048");
    }
}
