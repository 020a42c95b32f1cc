package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.psi.ContactClient;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;
import dev.tacit.mpc.spi.Plugins;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What the servers do for one client's connection, which keeps one version of the users. */
public final class ServerRoles {
    /** What a connection, with its public-key OTs or its link between servers, counts against the rate, in contacts. */
    public static final int CONNECTING = 100;

    private record Request(Lookup lookup, byte[] answers) {}

    private final Kernel kernel;
    private final TableFile file;
    private final OpenServer.Caller caller;
    private final Channel client;

    public ServerRoles(Kernel kernel, TableFile file, OpenServer.Caller caller) {
        this.kernel = kernel;
        this.file = file;
        this.caller = caller;
        this.client = caller.channel();
    }

    /** Between the client and the second server. A lookup needs only 512 OTs, so the simplest extension serves. */
    public static CorrelatedOts connectOts(Kernel kernel, Channel channel, boolean client) {
        return Plugins.named(OtSource.class, "iknp").connect(channel, client, kernel);
    }

    /** The first server sends the second p1, and its answers under the client's correction. Any other pads its answers. */
    public void forward(Consumer<byte[]> toMatcher) {
        while (true) {
            Request request = next();
            Lookup lookup = request.lookup();
            byte[] seed = client.receiveBytes(BLOCK);
            if (file.place() == Lookup.SHUFFLER) {
                toMatcher.accept(Rows.add(request.answers(), client.receiveBytes(lookup.bytes())));
                toMatcher.accept(MaskShuffle.expand(kernel, seed, lookup).swapped(kernel, lookup));
            } else {
                toMatcher.accept(Rows.add(request.answers(), MaskShuffle.pad(kernel, seed, lookup)));
            }
        }
    }

    /** The second server adds everything up to the masked blocks, whose cells are its set in the intersection. */
    public void match(List<Channel> others) {
        KkrtSender intersection = new KkrtSender(kernel, connectOts(kernel, client, false), client);
        while (true) {
            Request request = next();
            Lookup lookup = request.lookup();
            byte[] blocks = Rows.add(request.answers(), MaskShuffle.pad(kernel, client.receiveBytes(BLOCK), lookup));
            int[] order = new int[lookup.queries()];
            ByteBuffer.wrap(client.receiveBytes(order.length * Integer.BYTES))
                    .asIntBuffer()
                    .get(order);
            checkArgument(
                    Arrays.equals(
                            Arrays.stream(order).sorted().toArray(),
                            IntStream.range(0, order.length).toArray()),
                    "its order is no permutation");
            others.forEach(other -> Rows.add(blocks, other.receiveBytes(blocks.length)));
            Rows.add(
                    blocks,
                    Rows.gather(
                            others.get(Lookup.SHUFFLER).receiveBytes(blocks.length),
                            order,
                            lookup.cells().rowBytes()));
            intersection.send(blocks, lookup.cells().bytes() - BLOCK, CuckooHash.WAYS * lookup.contacts());
        }
    }

    /** Serves requests for the OPRF until a lookup comes, and answers that one's queries. */
    private Request next() {
        while (true) {
            ByteBuffer header = ByteBuffer.wrap(client.receiveBytes(Lookup.HEADER));
            int kind = header.get();
            int contacts = header.getInt();
            checkArgument(
                    contacts > 0 && contacts <= ContactClient.CONTACTS_AT_ONCE,
                    "a request has 1 to %s contacts",
                    ContactClient.CONTACTS_AT_ONCE);
            caller.spend(Math.max(contacts, CONNECTING));
            if (kind == Lookup.OPRF && file.oprfKey().signum() > 0) {
                evaluateOprf(contacts);
                continue;
            }
            checkArgument(kind == 0 || kind == 1, "its kind is unknown");
            Lookup lookup = Lookup.choose(
                    contacts,
                    file.shape().tables().get(kind).rows(),
                    file.shape().cells());
            try (Buffer keys = client.receive(lookup.bins() * lookup.dpf().encodedBytes(lookup.load()))) {
                return new Request(
                        lookup, Queries.answer(kernel, lookup, file.tables().get(kind), keys));
            }
        }
    }

    private void evaluateOprf(int count) {
        byte[] blinded = client.receiveBytes(count * Oprf.ELEMENT_BYTES);
        client.send(Bytes.concat(IntStream.range(0, count)
                .mapToObj(i -> Oprf.blindEvaluate(
                        file.oprfKey(),
                        Arrays.copyOfRange(blinded, i * Oprf.ELEMENT_BYTES, (i + 1) * Oprf.ELEMENT_BYTES)))
                .toArray(byte[][]::new)));
    }
}
