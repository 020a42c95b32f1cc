package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.io.ByteArrayOutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;

/** The final run, between the drivers, on the shares of all checkpoints. */
public final class Reduction {
    private static final String PREFIX = "the shares of ";

    private final Drivers drivers;
    private final Hasher attempts = Hashing.sha256().newHasher();
    private final Map<String, Gathered> gathered = new LinkedHashMap<>();

    private record Gathered(Type type, Shares.Form form, ByteArrayOutputStream lanes) {}

    public Reduction(Drivers drivers) {
        this.drivers = drivers;
    }

    /** Reads one run's shares, and the attempt ids that stand in the same files. */
    public void add(SparkContext context, List<Checkpoint> checkpoints, List<Program.Output> shared) {
        List<Gathered> outputs = shared.stream().map(this::slot).toList();
        drivers.await(new SparkJob<>(context, () -> {
            for (Checkpoint checkpoint : checkpoints) {
                checkpoint.store().read(checkpoint.name() + Checkpoint.SHARES, blocks -> {
                    attempts.putUnencodedChars(Checkpoint.attempt(blocks));
                    for (int block = 0; blocks.hasNext(); block++) {
                        outputs.get(block % outputs.size()).lanes().writeBytes(blocks.next());
                    }
                    return true;
                });
            }
            return true;
        }));
    }

    public Outputs run(Inputs others, BiConsumer<ProgramBuilder, Map<String, SecretInt>> definition) {
        String ours = attempts.hash().toString();
        if (!drivers.exchange(ours).equals(ours)) {
            throw drivers.blame("holds checkpoints of other attempts than this side, so the shares would not add up;"
                    + " reduce the same results in the same order, or run again");
        }
        Session session = drivers.session();
        Program program = Program.build(p -> {
            Map<String, SecretInt> shares = new LinkedHashMap<>();
            gathered.forEach((name, all) -> shares.put(
                    name,
                    p.inputShares(
                            PREFIX + name,
                            all.type(),
                            all.lanes().size() / all.type().bytes(),
                            all.form())));
            definition.accept(p, Collections.unmodifiableMap(shares));
        });
        Inputs inputs = others;
        for (Map.Entry<String, Gathered> entry : gathered.entrySet()) {
            Gathered all = entry.getValue();
            Values values = Values.ofBytes(all.type(), all.lanes().toByteArray());
            inputs = inputs.and(PREFIX + entry.getKey(), new Shares(all.form(), session.me(), 2, values));
        }
        return session.run(program, inputs);
    }

    private Gathered slot(Program.Output output) {
        Shares.Form form = output.shared().orElseThrow();
        Gathered slot = gathered.computeIfAbsent(
                output.name(), unused -> new Gathered(output.type(), form, new ByteArrayOutputStream()));
        checkArgument(
                slot.type().equals(output.type()) && slot.form() == form,
                "output %s has different types or forms in the results",
                output.name());
        return slot;
    }
}
