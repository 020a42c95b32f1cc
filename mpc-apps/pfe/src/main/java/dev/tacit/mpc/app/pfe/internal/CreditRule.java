package dev.tacit.mpc.app.pfe.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.pfe.PrivateFunction;
import java.util.Map;

/** The built-in sample: a lender's secret rule, on an applicant's secret figures. Amounts are in thousands. */
final class CreditRule {
    static final Map<String, String> SAMPLE_INPUTS =
            ImmutableMap.of("cutoff", "40", "income", "72", "debt", "35", "age", "31", "defaults", "1");

    private static final Type SCORE = Type.sint(16);

    private CreditRule() {}

    /** Approves an adult with under three defaults whose income, less half the debt and 10 per default, reaches the cutoff. */
    static Program program() {
        return Program.build(p -> {
            SecretInt cutoff = p.input("cutoff", PrivateFunction.FUNCTION_OWNER, Type.uint(12));
            SecretInt income = p.input("income", PrivateFunction.DATA_OWNER, Type.uint(12));
            SecretInt debt = p.input("debt", PrivateFunction.DATA_OWNER, Type.uint(12));
            SecretInt age = p.input("age", PrivateFunction.DATA_OWNER, Type.uint(7));
            SecretInt defaults = p.input("defaults", PrivateFunction.DATA_OWNER, Type.uint(4));
            SecretInt score = income.to(SCORE)
                    .subtract(debt.shiftRight(1).to(SCORE))
                    .subtract(defaults.to(SCORE).multiply(10));
            SecretInt eligible =
                    age.atLeast(p.constant(age.type(), 18)).and(defaults.lessThan(p.constant(defaults.type(), 3)));
            p.output("approved", eligible.and(score.atLeast(cutoff.to(SCORE))));
        });
    }
}
