package dev.tacit.mpc.genome.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** Demmler's thesis, 7.4: each server holds XOR shares of every patient's list of codes, and a query passes over them all. */
final class ScanEngine implements Engine {
    /** Every padded size divides it or is a multiple of it. */
    private static final int CODES_AT_ONCE = 100_000;

    private static final int CODE_BYTES = VariantQueryFormat.CODE.bytes();
    private static final LoadingCache<ScanProgram, Program> PROGRAMS =
            CacheBuilder.newBuilder().maximumSize(32).build(CacheLoader.from(ScanProgram::build));

    private final Kernel kernel;

    ScanEngine(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public Shape shape(Cohort cohort) {
        int[] counts = new int[cohort.patients()];
        cohort.carriers().values().forEach(carriers -> carriers.stream().forEach(patient -> counts[patient]++));
        return Shape.fresh(
                kernel,
                cohort.patients(),
                Shape.padded(Arrays.stream(counts).max().orElse(0)));
    }

    @Override
    public boolean isPadded(Shape shape) {
        return shape.size() == Shape.padded(shape.size());
    }

    @Override
    public long bytes(Shape shape) {
        return (long) shape.patients() * shape.size() * CODE_BYTES;
    }

    /** A list is padded with its own codes, or else a random one: a client could ask for a fixed filler. */
    @Override
    public void share(Cohort cohort, Shape shape, List<Consumer<byte[]>> servers) {
        long[] codes = cohort.carriers().keySet().stream()
                .mapToLong(VariantQueryFormat::encode)
                .toArray();
        List<BitSet> carriers = List.copyOf(cohort.carriers().values());
        for (int patient = 0; patient < cohort.patients(); patient++) {
            long[] list = new long[shape.size()];
            int carried = 0;
            for (int variant = 0; variant < codes.length; variant++) {
                if (carriers.get(variant).get(patient)) {
                    list[carried++] = codes[variant];
                }
            }
            Arrays.fill(
                    list,
                    carried,
                    list.length,
                    carried > 0 ? list[0] : VariantQueryFormat.hashed(new SecureRandom().nextLong()));
            List<byte[]> shares = split(list);
            servers.get(0).accept(shares.get(0));
            servers.get(1).accept(shares.get(1));
        }
    }

    @Override
    public List<byte[]> ask(List<Variant> variants, List<Shape> cohorts) {
        return split(variants.stream().mapToLong(VariantQueryFormat::encode).toArray());
    }

    @Override
    public List<Search> accept(byte[] message, int variants, List<Shape> cohorts) {
        checkArgument(message.length == variants * CODE_BYTES, "the query has the wrong length");

        return cohorts.stream()
                .<Search>map(shape -> (session, genomes) -> scan(session, message, shape, genomes))
                .toList();
    }

    private static Matches scan(Session session, byte[] query, Shape shape, Buffer genomes) {
        int variants = query.length / CODE_BYTES;
        int codes = Math.min(shape.size(), CODES_AT_ONCE);
        byte[] matches = new byte[shape.patients()];
        for (int first = 0; first < shape.patients(); first += CODES_AT_ONCE / codes) {
            int patients = Math.min(CODES_AT_ONCE / codes, shape.patients() - first);
            Program program = PROGRAMS.getUnchecked(new ScanProgram(variants, patients, codes));
            byte[] found = new byte[variants * patients];
            for (int done = 0; done < shape.size(); done += codes) {
                byte[] part = genomes.slice((first * shape.size() + done) * CODE_BYTES, patients * codes * CODE_BYTES)
                        .toByteArray();
                Outputs outputs = session.run(
                        program,
                        Inputs.of(ScanProgram.QUERY, SharedBytes.held(session, VariantQueryFormat.CODE, query))
                                .and(ScanProgram.GENOMES, SharedBytes.held(session, VariantQueryFormat.CODE, part))
                                .and(ScanProgram.FOUND, SharedBytes.held(session, Type.BIT, found)));
                found = SharedBytes.bytes(outputs, ScanProgram.FOUND);
                System.arraycopy(SharedBytes.bytes(outputs, ScanProgram.MATCHES), 0, matches, first, patients);
            }
        }
        // Any 48 bits are a query, so the shares are those of 1.
        return new Matches(matches, (byte) session.me().index());
    }

    private List<byte[]> split(long[] codes) {
        return XorShares.split(Values.of(VariantQueryFormat.CODE, codes).toBytes(), AesCtr.random(kernel));
    }
}
