package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.OutsourcingClient;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.ShareLink;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.fss.Floram;
import dev.tacit.mpc.fss.JointDpf;
import dev.tacit.mpc.fss.MultiPoint;
import dev.tacit.mpc.fss.Vole;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.ChosenOts;
import dev.tacit.mpc.pfe.DataOwner;
import dev.tacit.mpc.pfe.FunctionOwner;
import dev.tacit.mpc.pfe.PfeOptions;
import dev.tacit.mpc.pfe.PrivateFunction;
import dev.tacit.mpc.psi.Kkrt;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.LinkDrill;
import dev.tacit.mpc.yao.Yao;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every protocol that runs in a session, over a damaged link between the last party and the first. */
@Tag("long")
class SessionDrillTest extends Drilled {
    private static final int OFFSETS = 12;
    private static final Type WORD = Type.uint(32);
    private static final Options DEFAULTS = Options.defaults();

    @ParameterizedTest
    @CsvSource({"gmw, 2", "gmw, 3", "yao, 2", "arithmetic, 2", "arithmetic, 3"})
    void sharings(String name, int parties) throws Exception {
        Sharing sharing = Map.of("gmw", Gmw.SHARING, "yao", Yao.SHARING, "arithmetic", Arithmetic.SHARING)
                .get(name);
        drill(name + " among " + parties, parties, DEFAULTS, products(sharing, parties, 64, false));
    }

    @Test
    void preparedSetup() throws Exception {
        drill("prepared setup", 2, DEFAULTS, products(Yao.SHARING, 2, 16, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"paillier", "dgk"})
    void encryptedTriples(String source) throws Exception {
        drill(
                source + " triples",
                3,
                2,
                DEFAULTS.withSetting("triples", source).withSetting("triples.bits", "2048"),
                products(Arithmetic.SHARING, 2, 8, false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iknp", "softspoken", "silent"})
    void obliviousTransfers(String source) throws Exception {
        int count = 4096;
        byte[] zeros = bytes(1, 16 * count);
        byte[] ones = bytes(2, 16 * count);
        byte[] choices = bytes(3, Kernel.rowBytes(count));
        byte[] due = zeros.clone();
        BitSet.valueOf(choices).stream().forEach(ot -> System.arraycopy(ones, 16 * ot, due, 16 * ot, 16));
        drill(source + " OT", 2, DEFAULTS.withSetting("ot", source), session -> {
            ChosenOts ots =
                    new ChosenOts(Kernel.fastest(), session.ots(other(session)), session.channel(other(session), "ot"));
            try (Buffer first = Buffer.copyOf(isFirst(session) ? zeros : choices);
                    Buffer second = isFirst(session) ? Buffer.copyOf(ones) : Buffer.allocate(due.length)) {
                if (isFirst(session)) {
                    ots.send(first, second);
                } else {
                    ots.receive(first, second);
                    assertThat(second.toByteArray()).isEqualTo(due);
                }
            }
        });
    }

    @Test
    void privateFunctions() throws Exception {
        PrivateFunction function = PrivateFunction.of(Program.build(p -> p.output(
                "sum",
                p.input("x", PrivateFunction.FUNCTION_OWNER, Type.uint(8))
                        .add(p.input("y", PrivateFunction.DATA_OWNER, Type.uint(8))))));
        drill("PFE", 2, DEFAULTS, session -> {
            if (isFirst(session)) {
                FunctionOwner.offer(session, function, PfeOptions.defaults()).run(Inputs.of("x", 40));
            } else {
                assertThat(DataOwner.accept(session, PfeOptions.defaults()).run(2))
                        .containsExactly(BigInteger.valueOf(42));
            }
        });
    }

    @Test
    void jointPointFunctions() throws Exception {
        int domain = 1024;
        long[] points = new Random(1).longs(32, 0, domain).toArray();
        byte[] payloads = bytes(2, 16 * points.length);
        byte[] due = new byte[16 * domain * points.length];
        IntStream.range(0, points.length)
                .forEach(i -> System.arraycopy(payloads, 16 * i, due, 16 * (i * domain + (int) points[i]), 16));
        drill("joint DPF", 2, DEFAULTS, session -> {
            DpfKeys own = JointDpf.ofShared(
                    session,
                    Dpf.xor(domain, 16),
                    isFirst(session) ? points : new long[points.length],
                    isFirst(session) ? payloads : new byte[payloads.length]);
            DpfKeys theirs = DpfKeys.fromBytes(swap(session, own.toBytes()));
            try (Buffer sum = Buffer.allocate(due.length);
                    Buffer rest = Buffer.allocate(due.length)) {
                own.evaluateAll(Kernel.fastest(), sum);
                theirs.evaluateAll(Kernel.fastest(), rest);
                Kernel.fastest().xor(sum, rest, sum);
                assertThat(sum.toByteArray()).isEqualTo(due);
            }
        });
    }

    @Test
    void multiPointFunctions() throws Exception {
        int[] points = IntStream.range(0, 20).map(i -> 7 * i).toArray();
        List<Shares> values =
                Shares.split(Values.of(WORD, LongStream.rangeClosed(1, 20).toArray()), 2);
        Values due = Values.of(
                WORD,
                LongStream.range(0, 140).map(at -> at % 7 == 0 ? at / 7 + 1 : 0).toArray());
        drill("MPFSS", 2, DEFAULTS, session -> {
            MultiPoint function = new MultiPoint(session, Party.of(0), MultiPoint.Method.CUCKOO, 140, 20, WORD);
            assertThat(open(
                            session,
                            isFirst(session)
                                    ? function.shareAt(points, values.get(0))
                                    : function.shareAtPeers(values.get(1))))
                    .isEqualTo(due);
        });
    }

    @Test
    void vole() throws Exception {
        int count = 64;
        drill("VOLE", 6, 2, DEFAULTS, session -> {
            try (Buffer all = Buffer.allocate(32 * count)) {
                if (isFirst(session)) {
                    try (Vole.Sender sender = new Vole.Sender(session);
                            Buffer v = Buffer.allocate(16 * count)) {
                        sender.next(v);
                        all.write(0, swap(session, new byte[all.length()]), 0, all.length());
                        assertThat(IntStream.range(0, count))
                                .allMatch(i -> Gf128.read(all, count + i)
                                        .equals(Gf128.read(v, i)
                                                .plus(Gf128.read(all, i).times(sender.delta()))));
                    }
                } else {
                    try (Vole.Receiver receiver = new Vole.Receiver(session)) {
                        receiver.next(all.slice(0, 16 * count), all.from(16 * count));
                        swap(session, all.toByteArray());
                    }
                }
            }
        });
    }

    @Test
    void floram() throws Exception {
        List<Shares> contents =
                Shares.split(Values.of(WORD, LongStream.range(100, 164).toArray()), 2);
        List<Shares> index = Shares.split(Values.of(WORD, 9), 2);
        drill("Floram", 2, DEFAULTS, session -> {
            Shares own = index.get(session.me().index());
            try (Floram memory = new Floram(session, contents.get(session.me().index()))) {
                assertThat(open(session, memory.write(own, own))).isEqualTo(Values.of(WORD, 109));
                assertThat(open(session, memory.read(own))).isEqualTo(Values.of(WORD, 9));
            }
        });
    }

    @Test
    void setIntersection() throws Exception {
        IntFunction<Set<String>> from = first ->
                IntStream.range(first, first + 300).mapToObj(Integer::toString).collect(Collectors.toSet());
        drill("KKRT PSI", 2, DEFAULTS, session -> {
            if (isFirst(session)) {
                Kkrt.send(session, from.apply(0));
            } else {
                assertThat(Kkrt.receive(session, from.apply(297)).keySet())
                        .containsExactlyInAnyOrder("297", "298", "299");
            }
        });
    }

    @Test
    void outsourcing() throws Exception {
        Values secret = Values.of(WORD, LongStream.range(0, 2000).toArray());
        LinkDrill.run("outsourcing", OFFSETS, PeerException.class, trial -> {
            Options options = DEFAULTS.withTimeout(trial.timeout());
            try (Listener first = Listener.bind(ANY_PORT, IDENTITIES.get(0), PEERS, options);
                    Listener second = Listener.bind(ANY_PORT, IDENTITIES.get(1), PEERS, options)) {
                Network servers = Network.of(List.of(
                        PEERS.get(0).at(trial.through(first.address())),
                        PEERS.get(1).at(second.address())));
                eachToItsEnd(3, me -> {
                    if (me == 2) {
                        try (OutsourcingClient client =
                                OutsourcingClient.connect(servers, IDENTITIES.get(2), options)) {
                            client.send("x", secret);
                            assertThat(client.receive("y", WORD, 2000)).isEqualTo(secret);
                        }
                    } else {
                        try (ShareLink link = (me == 0 ? first : second).acceptClient(PEERS.get(2))) {
                            link.send("y", link.receive("x", WORD, 2000));
                        }
                    }
                });
            }
        });
    }

    private static Consumer<Session> products(Sharing sharing, int parties, int lanes, boolean prepared) {
        Program program = Program.build(p -> {
                    SecretInt x = p.input("x0", Party.of(0), WORD, lanes).in(sharing);
                    p.output(
                            "z",
                            x.multiply(p.input("x" + (parties - 1), Party.of(parties - 1), WORD, lanes))
                                    .add(x));
                })
                .in(sharing == Yao.SHARING ? sharing : Gmw.SHARING);
        Values own = Values.of(WORD, LongStream.range(0, lanes).toArray());
        Values due =
                Values.of(WORD, LongStream.range(0, lanes).map(x -> x * x + x).toArray());
        return session -> {
            int me = session.me().index();
            if (prepared) {
                session.prepare(program, 1);
            }
            assertThat(session.run(program, me % (parties - 1) == 0 ? Inputs.of("x" + me, own) : Inputs.none())
                            .get("z"))
                    .isEqualTo(due);
        };
    }

    private static void drill(String name, int parties, Options options, Consumer<Session> role) throws Exception {
        drill(name, OFFSETS, parties, options, role);
    }

    private static void drill(String name, int offsets, int parties, Options options, Consumer<Session> role)
            throws Exception {
        LinkDrill.run(name, offsets, PeerException.class, trial -> {
            List<Listener> listeners = IDENTITIES.stream()
                    .limit(parties)
                    .map(identity -> Listener.bind(ANY_PORT, identity, PEERS, options.withTimeout(trial.timeout())))
                    .toList();
            try {
                InetSocketAddress damaged = trial.through(listeners.get(0).address());
                eachToItsEnd(parties, me -> {
                    Network network = Network.of(IntStream.range(0, parties)
                            .mapToObj(i -> PEERS.get(i)
                                    .at(
                                            i == 0 && me == parties - 1
                                                    ? damaged
                                                    : listeners.get(i).address()))
                            .toList());
                    try (Session session = listeners.get(me).join(network)) {
                        role.accept(session);
                    }
                });
            } finally {
                listeners.forEach(Listener::close);
            }
        });
    }

    private static Values open(Session session, Shares own) {
        Values theirs =
                Values.ofBytes(own.values().type(), swap(session, own.values().toBytes()));
        Shares rest = new Shares(own.form(), other(session), 2, theirs);
        return Shares.combine(isFirst(session) ? List.of(own, rest) : List.of(rest, own));
    }

    private static byte[] swap(Session session, byte[] own) {
        Channel channel = session.channel(other(session), "check");
        channel.send(own);
        return channel.receiveBytes(own.length);
    }

    private static boolean isFirst(Session session) {
        return session.me().index() == 0;
    }

    private static Party other(Session session) {
        return Party.of(1 - session.me().index());
    }

    private static byte[] bytes(int seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }
}
