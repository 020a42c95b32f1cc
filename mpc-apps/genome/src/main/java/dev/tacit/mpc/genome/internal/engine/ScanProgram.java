package dev.tacit.mpc.genome.internal.engine;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.gmw.Gmw;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The query circuit of Demmler's thesis, 7.5.1: every variant of the query is compared with every code of a patient, an OR
 * tree per variant says whether it was found, and an AND tree whether all were. All ports are XOR shares.
 *
 * @param codes how many each patient has in one run
 */
public record ScanProgram(int variants, int patients, int codes) {
    /** Input: the query's codes. */
    public static final String QUERY = "query";

    /** Input: the patients' codes, one patient after the other. */
    public static final String GENOMES = "genomes";

    /** Input and output: a bit for each variant and patient, so that a long genome can take several runs. Zero at first. */
    public static final String FOUND = "found";

    /** Output: for each patient, whether all variants have been found. */
    public static final String MATCHES = "matches";

    /** Returns the program. */
    public Program build() {
        return Program.build(p -> {
                    SecretInt query = p.inputShares(QUERY, VariantQueryFormat.CODE, variants)
                            .in(Gmw.SHARING);
                    SecretInt genomes = p.inputShares(GENOMES, VariantQueryFormat.CODE, patients * codes)
                            .in(Gmw.SHARING);
                    SecretInt before =
                            p.inputShares(FOUND, Type.BIT, variants * patients).in(Gmw.SHARING);
                    SecretInt found = before.or(found(query, genomes));
                    p.outputShares(FOUND, found);
                    p.outputShares(
                            MATCHES,
                            SecretInt.concat(found.split(variants)).not().equalTo(0));
                })
                .in(Gmw.SHARING);
    }

    /**
     * Returns for each patient whether it has all variants among its codes. It loops over the variants, so that whole genomes
     * fit one run.
     */
    public SecretInt matches(SecretInt query, SecretInt genomes) {
        ProgramBuilder p = query.builder();
        List<SecretInt> start =
                List.of(query, p.constant(Type.BIT, 1).broadcast(patients).in(Gmw.SHARING));
        return p.repeat(
                        variants,
                        start,
                        state -> List.of(
                                state.get(0).gather(variants, lane -> (lane + 1) % variants),
                                state.get(1).and(found(state.get(0).lane(0), genomes))))
                .get(1);
    }

    private SecretInt found(SecretInt query, SecretInt genomes) {
        return SecretInt.join(IntStream.range(0, query.lanes())
                .mapToObj(variant -> anyOfEach(genomes.equalTo(query.lane(variant))))
                .toList());
    }

    /** The halves of an odd run share its middle, which an OR does not mind. */
    private SecretInt anyOfEach(SecretInt bits) {
        int run = bits.lanes() / patients;
        if (run == 1) {
            return bits;
        }
        int half = (run + 1) / 2;
        SecretInt front = bits.gather(patients * half, lane -> lane / half * run + lane % half);
        SecretInt back = bits.gather(patients * half, lane -> lane / half * run + lane % half + run - half);
        return anyOfEach(front.or(back));
    }
}
