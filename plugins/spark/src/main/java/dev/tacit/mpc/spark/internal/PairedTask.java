package dev.tacit.mpc.spark.internal;

import com.google.common.net.HostAndPort;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.spi.Channel;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkEnv;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A task of the barrier stage: it connects to its counterpart, runs one partition and writes a checkpoint. Its session is
 * its own, from the base OTs on, so no attempt shares randomness with another. It returns what the counterpart did wrong, or nothing.
 *
 * @param wave names this stage on both sides
 * @param addresses where the other side's tasks listen, if they do
 */
record PairedTask(Store store, TaskLinks links, Batches batches, int wave, List<String> addresses)
        implements Function1<scala.collection.Iterator<Staging.Part>, scala.collection.Iterator<String>>, Serializable {
    static final String ADDRESS = ".address";

    private static final int NONCE = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Returns the stem of an attempt's files. */
    static String name(int wave, Staging.Part part) {
        return "partition" + part.index() + "-wave" + wave;
    }

    @Override
    public scala.collection.Iterator<String> apply(scala.collection.Iterator<Staging.Part> assigned) {
        return CollectionConverters.asScala(
                attempt(BarrierTaskContext.get(), assigned.next()).stream().iterator());
    }

    private Optional<String> attempt(BarrierTaskContext context, Staging.Part part) {
        String name = name(wave, part);
        try (Session session = connect(context, name)) {
            byte[] attempt = drawAttempt(session);
            List<byte[]> shares = new ArrayList<>(List.of(attempt));
            store.write(name + Checkpoint.OPENED, opened -> {
                opened.accept(attempt);
                store.read(part.file(), inputs -> {
                    while (inputs.hasNext()) {
                        runBatch(session, inputs, opened, shares::add);
                    }
                    return true;
                });
            });
            store.write(name + Checkpoint.SHARES, shares::forEach);
            return Optional.empty();
        } catch (PeerException e) {
            // Throwing would make Spark end the other tasks of the stage, which may yet succeed.
            return Optional.of(e.peer() + " " + e.problem());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK cannot read the tasks' key", e);
        }
    }

    private Session connect(BarrierTaskContext context, String name) throws GeneralSecurityException {
        int task = context.partitionId();
        if (!links.listens()) {
            return links.dial(name, addresses.get(task));
        }
        // The task's own address is the one that the driver sees, which may be another interface's or a NAT's.
        String host = SparkEnv.get().blockManager().blockManagerId().host();
        String announced = Objects.requireNonNullElse(System.getenv("SPARK_PUBLIC_DNS"), host);
        return links.accept(name, host, task, port -> {
            byte[] address = HostAndPort.fromParts(announced, port).toString().getBytes(StandardCharsets.UTF_8);
            store.write(name + ADDRESS, out -> out.accept(address));
        });
    }

    private static byte[] drawAttempt(Session session) {
        Channel channel = session.channel(Party.of(1 - session.me().index()), "attempt");
        byte[] ours = new byte[NONCE];
        RANDOM.nextBytes(ours);
        channel.send(ours);
        byte[] theirs = channel.receiveBytes(NONCE);
        return session.me().index() == 0 ? Bytes.concat(ours, theirs) : Bytes.concat(theirs, ours);
    }

    private void runBatch(Session session, Iterator<byte[]> inputs, Consumer<byte[]> opened, Consumer<byte[]> shares) {
        byte[] rows = inputs.next();
        opened.accept(rows);
        opened.accept(inputs.next());
        Program program = batches.program(Ints.fromByteArray(rows));
        Outputs outputs = session.run(program, batches.inputs(program, session.me(), inputs));
        for (Program.Output output : program.outputs()) {
            if (output.shared().isPresent()) {
                shares.accept(outputs.getShares(output.name()).values().toBytes());
            } else if (output.isOpenedTo(session.me())) {
                opened.accept(outputs.get(output.name()).toBytes());
            }
        }
    }
}
