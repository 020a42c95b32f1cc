package dev.tacit.mpc.psi;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.Servers;
import dev.tacit.mpc.psi.internal.Cells;
import dev.tacit.mpc.psi.internal.KkrtReceiver;
import dev.tacit.mpc.psi.internal.Lookup;
import dev.tacit.mpc.psi.internal.MaskShuffle;
import dev.tacit.mpc.psi.internal.Oprf;
import dev.tacit.mpc.psi.internal.Queries;
import dev.tacit.mpc.psi.internal.Rows;
import dev.tacit.mpc.psi.internal.ServerRoles;
import dev.tacit.mpc.psi.internal.Sha256;
import dev.tacit.mpc.psi.internal.Shape;
import dev.tacit.mpc.spi.Channel;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds which of its contacts are users of a service. If all follow the protocol, it learns those, their values, and the
 * number of users to within a sixteenth; not where a user stands in the table. The servers learn how many contacts it has.
 * They hang up on a client that is idle for their timeout. For one thread at a time.
 */
public final class ContactClient implements AutoCloseable {
    /** The contacts in one request. More take several. */
    public static final int CONTACTS_AT_ONCE = 4096;

    static final int VERSION_DIGITS = 16;

    private final Kernel kernel;
    private final String version;
    private final Servers servers;
    private final Shape shape;
    private final KkrtReceiver intersection;
    private final Sha256 sha = new Sha256();

    /** Connects to every server, and settles on the newest version that all have. */
    public ContactClient(Network network, Options options) {
        this.kernel = options.kernel();
        this.servers = new Servers(network, options, Lookup.TOPIC);
        try {
            this.version = servers.chooseVersion().substring(0, VERSION_DIGITS);
            this.shape = receiveShape(servers.channels());
            byte[] ticket = AesCtr.random(kernel).nextBytes(BLOCK);
            servers.channels().forEach(server -> server.send(ticket));
            Channel matcher = servers.channels().get(Lookup.MATCHER);
            this.intersection = new KkrtReceiver(kernel, ServerRoles.connectOts(kernel, matcher, true), matcher);
        } catch (RuntimeException e) {
            servers.close();
            throw e;
        }
    }

    /** Returns the contacts that are users, in their order, each with its value or an empty one. */
    public Map<String, byte[]> lookUp(Set<String> contacts) {
        return lookUp(contacts, 0);
    }

    /** Returns the name of the version that it asks. */
    public String version() {
        return version;
    }

    /** Returns whether this version was made directly from the one of a name. */
    public boolean follows(String earlier) {
        return shape.previous() != 0
                && HexFormat.of().toHexDigits(shape.previous()).equalsIgnoreCase(earlier);
    }

    /**
     * Returns at least the contacts that were added or changed since a version. If this one {@linkplain #follows follows} it, only
     * those users are searched, which is far less work; otherwise all are.
     */
    public Map<String, byte[]> lookUpSince(String earlier, Set<String> contacts) {
        return lookUp(contacts, follows(earlier) ? 1 : 0);
    }

    /** Returns what all links have carried. */
    public Traffic traffic() {
        return servers.traffic();
    }

    @Override
    public void close() {
        servers.close();
    }

    private static Shape receiveShape(List<Channel> channels) {
        byte[] encoding = channels.get(0).receiveBytes(Shape.BYTES);
        for (Channel other : channels.subList(1, channels.size())) {
            if (!Arrays.equals(other.receiveBytes(Shape.BYTES), encoding)) {
                throw other.reject(
                        "describes the table otherwise than " + channels.get(0).peer());
            }
        }
        Shape shape;
        try {
            shape = Shape.decode(ByteBuffer.wrap(encoding));
        } catch (IllegalArgumentException e) {
            throw channels.get(0).reject("describes the table wrongly: " + e.getMessage());
        }
        checkArgument(
                shape.form().servers() == channels.size(),
                "the service has %s servers, and the network lists %s",
                shape.form().servers(),
                channels.size());
        return shape;
    }

    private Map<String, byte[]> lookUp(Set<String> contacts, int table) {
        contacts.forEach(UserList::encode);
        Map<String, byte[]> found = new LinkedHashMap<>();
        for (List<String> some : Iterables.partition(contacts, CONTACTS_AT_ONCE)) {
            List<byte[]> encoded = some.stream().map(UserList::encode).toList();
            List<byte[]> hashes = shape.form() == ContactForm.OPRF
                    ? evaluateOprf(encoded)
                    : encoded.stream().map(sha::of).toList();
            intersect(hashes, query(hashes, table)).forEach((contact, value) -> found.put(some.get(contact), value));
        }
        return found;
    }

    private List<byte[]> evaluateOprf(List<byte[]> inputs) {
        Channel keyHolder = servers.channels().get(Lookup.SHUFFLER);
        List<BigInteger> blinds =
                Stream.generate(Oprf::randomScalar).limit(inputs.size()).toList();
        keyHolder.send(Lookup.header(Lookup.OPRF, inputs.size()));
        keyHolder.send(Bytes.concat(IntStream.range(0, inputs.size())
                .parallel()
                .mapToObj(i -> Oprf.blind(inputs.get(i), blinds.get(i)))
                .toArray(byte[][]::new)));
        byte[] evaluated = keyHolder.receiveBytes(inputs.size() * Oprf.ELEMENT_BYTES);
        try {
            return IntStream.range(0, inputs.size())
                    .parallel()
                    .mapToObj(i -> Oprf.finish(
                            inputs.get(i),
                            blinds.get(i),
                            Arrays.copyOfRange(evaluated, i * Oprf.ELEMENT_BYTES, (i + 1) * Oprf.ELEMENT_BYTES)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw keyHolder.reject("sent a point that is not on the curve");
        }
    }

    /** Steps 2 and 3: asks for each contact's three blocks, to be delivered to the second server. Returns the masks. */
    private byte[] query(List<byte[]> hashes, int table) {
        Lookup lookup = Lookup.choose(hashes.size(), shape.tables().get(table).rows(), shape.cells());
        Queries queries;
        try (Buffer tags = Buffer.allocateDirty(hashes.size() * BLOCK)) {
            IntStream.range(0, hashes.size()).forEach(i -> tags.write(i * BLOCK, hashes.get(i), 0, BLOCK));
            queries = Queries.of(
                    kernel, lookup, shape.tables().get(table).hash(kernel).candidates(tags));
        }
        List<Channel> channels = servers.channels();
        AesCtr random = AesCtr.random(kernel);
        List<byte[]> seeds = Stream.generate(() -> random.nextBytes(BLOCK))
                .limit(channels.size())
                .toList();
        for (int place = 0; place < channels.size(); place++) {
            channels.get(place).send(Lookup.header(table, hashes.size()));
            channels.get(place).send(queries.keys().get(Lookup.sideOf(place)));
            channels.get(place).send(seeds.get(place));
        }
        MaskShuffle shuffle = MaskShuffle.expand(kernel, seeds.get(Lookup.SHUFFLER), lookup);
        List<byte[]> pads = seeds.stream()
                .skip(1)
                .map(seed -> MaskShuffle.pad(kernel, seed, lookup))
                .toList();
        channels.get(Lookup.SHUFFLER).send(shuffle.correction(queries.slots(), pads, lookup));
        ByteBuffer order = ByteBuffer.allocate(lookup.queries() * Integer.BYTES);
        order.asIntBuffer().put(shuffle.restOf(queries.slots()));
        channels.get(Lookup.MATCHER).send(order.array());
        return shuffle.masks();
    }

    /** Step 4: offers each contact under each of its three masks. */
    private Map<Integer, byte[]> intersect(List<byte[]> hashes, byte[] masks) {
        Cells cells = shape.cells();
        IntUnaryOperator maskAt =
                slot -> slot * cells.rowBytes() + cells.laneOf(hashes.get(slot / CuckooHash.WAYS), 0) * cells.bytes();
        ByteBuffer items = ByteBuffer.allocate(hashes.size() * CuckooHash.WAYS * BLOCK);
        for (int slot = 0; items.hasRemaining(); slot++) {
            int at = maskAt.applyAsInt(slot);
            items.put(Rows.add(Arrays.copyOfRange(masks, at, at + BLOCK), hashes.get(slot / CuckooHash.WAYS)));
        }
        Map<Integer, byte[]> found = new TreeMap<>();
        intersection.receive(items.array()).forEach((slot, masked) -> {
            if (masked.length != cells.bytes() - BLOCK) {
                throw servers.channels().get(Lookup.MATCHER).reject("sent a value of the wrong length");
            }
            int at = maskAt.applyAsInt(slot);
            byte[] rest = Rows.add(masked, Arrays.copyOfRange(masks, at + BLOCK, at + cells.bytes()));
            found.put(slot / CuckooHash.WAYS, cells.valueOf(sha, hashes.get(slot / CuckooHash.WAYS), rest));
        });
        return found;
    }
}
