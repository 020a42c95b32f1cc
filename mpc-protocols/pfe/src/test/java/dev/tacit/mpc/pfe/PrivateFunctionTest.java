package dev.tacit.mpc.pfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.testkit.Leftovers;
import dev.tacit.mpc.testkit.Relay;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateFunctionTest {
    private static final Party OWNER = PrivateFunction.FUNCTION_OWNER;
    private static final Party DATA = PrivateFunction.DATA_OWNER;

    @ParameterizedTest
    @ValueSource(strings = {"ec-elgamal", "bfv", "djn", "djn-original"})
    void twoFunctionsOfOneSizeAreRightAndSendMessagesOfTheSameSizes(String scheme) {
        PfeOptions options = PfeOptions.under(scheme);
        // More than one step of the pipeline, except where that takes seconds.
        int gates = scheme.startsWith("djn") ? 28 : options.encryption().gatesPerStep() + 5;
        Tapped sum = tapped(binary(3, SecretInt::add).paddedTo(gates), 3, 6, options);
        Tapped product = tapped(binary(3, SecretInt::multiply).paddedTo(gates), 5, 7, options);
        assertThat(sum.outputs).containsExactly(BigInteger.ONE);
        assertThat(product.outputs).containsExactly(BigInteger.valueOf(3));
        assertThat(sum.sizes).hasSizeGreaterThan(gates).isEqualTo(product.sizes);
    }

    @Test
    void valuesGoByPositionWithTheirLanesAndSigns() {
        Program program = Program.build(p -> {
            SecretInt amounts = p.input("amounts", DATA, Type.sint(12), 2);
            SecretInt weights = p.input("weights", OWNER, Type.sint(12), 2);
            SecretInt bonus = p.input("bonus", DATA, Type.sint(12));
            p.output("score", amounts.multiply(weights).sumLanes().add(bonus));
            p.output("echo", bonus, DATA);
            p.output("constant", p.constant(Type.uint(2), 2));
        });
        assertThat(run(PrivateFunction.of(program), Inputs.of("weights", 10, -3), 7 << 12 | 50, -9))
                .extracting(BigInteger::intValue)
                .containsExactly(470, 4096 - 9, 2);
    }

    @Test
    void eitherSideMayHaveNoInput() {
        Function<Party, PrivateFunction> square = owner -> PrivateFunction.of(Program.build(
                p -> p.output("z", p.input("x", owner, Type.uint(8)).square())));
        assertThat(run(square.apply(DATA), Inputs.none(), 11)).containsExactly(BigInteger.valueOf(121));
        assertThat(run(square.apply(OWNER), Inputs.of("x", 12))).containsExactly(BigInteger.valueOf(144));
    }

    @Test
    void aRunIsPreparedWithoutInputsSurvivesAWrongOneAndServesOnce() {
        PrivateFunction function = binary(8, SecretInt::add).paddedTo(1000);
        Loopback.run(2, session -> {
            AtomicInteger done = new AtomicInteger();
            // The function's owner sits second here.
            if (session.me().index() == 1) {
                FunctionOwner owner = FunctionOwner.offer(session, function, PfeOptions.defaults());
                owner.prepare(done::addAndGet);
                assertThatThrownBy(() -> owner.run(Inputs.of("x", 256))).hasMessageContaining("does not fit");
                owner.run(Inputs.of("x", 40));
                assertThatThrownBy(() -> owner.run(Inputs.of("x", 41))).isInstanceOf(IllegalStateException.class);
            } else {
                DataOwner owner = DataOwner.accept(session, PfeOptions.defaults());
                assertThat(owner.shape()).isEqualTo(new FunctionShape(1000, 8, List.of(8), List.of(8)));
                owner.prepare(done::addAndGet);
                long prepared = owner.stats().bytes();
                assertThatThrownBy(() -> owner.run(256)).hasMessageContaining("does not fit 8 bits");
                assertThatThrownBy(() -> owner.run(1, 2)).hasMessageContaining("takes 1 inputs");
                assertThat(owner.run(2)).containsExactly(BigInteger.valueOf(42));
                assertThat(owner.stats().bytes() - prepared).isLessThan(2000);
                assertThatThrownBy(() -> owner.run(3)).isInstanceOf(IllegalStateException.class);
            }
            assertThat(done).hasValue(1000);
            return true;
        });
    }

    @Test
    void ecElGamalStaysWithin425BytesAGate() {
        Tapped run = tapped(binary(8, SecretInt::multiply).paddedTo(1000), 1, 2, PfeOptions.defaults());
        assertThat(run.sizes.stream().mapToLong(Channel::countedBytes).sum()).isLessThan(425_000);
    }

    @Test
    void theDataOwnerRefusesWhatIsOverACapOrUnderAnotherScheme() {
        PfeOptions ec = PfeOptions.defaults();
        Map.of(
                        ec.withMaxGates(99), "100 gates, over the cap of 99",
                        ec.withMaxInputBits(15), "16 input bits, over the cap of 15",
                        ec.withMaxOutputBits(7), "8 output bits, over the cap of 7",
                        PfeOptions.under("bfv"), "another scheme than bfv")
                .forEach((options, problem) -> Loopback.run(
                        2,
                        session -> assertThatThrownBy(() -> {
                                    if (session.me().equals(OWNER)) {
                                        FunctionOwner.offer(
                                                        session,
                                                        binary(8, SecretInt::add)
                                                                .paddedTo(100),
                                                        ec)
                                                .run(Inputs.of("x", 1));
                                    } else {
                                        DataOwner.accept(session, options);
                                    }
                                })
                                .isInstanceOf(PeerException.class)
                                .hasMessageContaining(session.me().equals(DATA) ? problem : "party")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ec-elgamal", "bfv", "djn"})
    void aMalformedKeyEndsInTheTypedException(String scheme) throws InterruptedException {
        long buffers = Buffer.inUse();
        Loopback.run(2, session -> {
            if (session.me().equals(DATA)) {
                Offer.receive(Offer.channel(session), scheme);
                Offer.channel(session).send(new byte[33]);
                return catchThrowable(() -> Offer.channel(session).receive(1));
            }
            return assertThatThrownBy(
                            () -> FunctionOwner.offer(session, binary(1, SecretInt::and), PfeOptions.under(scheme))
                                    .run(Inputs.of("x", 1)))
                    .isInstanceOf(PeerException.class)
                    .hasMessage("party1 sent a malformed key or ciphertext");
        });
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).isEqualTo(buffers);
    }

    @Test
    void programsThatDoNotSuitAreRefused() {
        Map.<Consumer<ProgramBuilder>, String>of(
                        p -> p.output("mine", p.input("x", DATA, Type.BIT), OWNER), "output mine is not meant",
                        p -> p.output("z", p.inputShares("shared", Type.BIT, 1)), "input shared must come",
                        p -> p.output("z", p.input("third", Party.of(2), Type.BIT)), "input third must come",
                        p -> p.output(
                                        "z",
                                        p.input("x", DATA, Type.uint(1024), 1025)
                                                .lane(0)),
                                "1 to 1048576 input bits")
                .forEach(
                        (definition, problem) -> assertThatThrownBy(() -> PrivateFunction.of(Program.build(definition)))
                                .hasMessageContaining(problem));
        assertThatThrownBy(() -> binary(8, SecretInt::add).paddedTo(10)).hasMessageContaining("not to 10");
    }

    private record Tapped(List<BigInteger> outputs, List<Integer> sizes) {}

    private static PrivateFunction binary(int width, BinaryOperator<SecretInt> operation) {
        return PrivateFunction.of(Program.build(p -> p.output(
                "z", operation.apply(p.input("x", OWNER, Type.uint(width)), p.input("y", DATA, Type.uint(width))))));
    }

    private static List<BigInteger> run(PrivateFunction function, Inputs own, long... data) {
        return Loopback.run(2, session -> play(session, function, own, PfeOptions.defaults(), data))
                .get(1);
    }

    private static List<BigInteger> play(
            Session session, PrivateFunction function, Inputs own, PfeOptions options, long... data) {
        if (session.me().equals(DATA)) {
            return DataOwner.accept(session, options).run(data);
        }
        FunctionOwner.offer(session, function, options).run(own);
        return List.of();
    }

    /** Runs in the clear through a relay, which sees the length of every message after connecting. */
    private static Tapped tapped(PrivateFunction function, long x, long y, PfeOptions options) {
        Options plain = Options.defaults().withInsecurePlaintext();
        Identity first = Identity.generate("first");
        Identity second = Identity.generate("second");
        Peer dialler = Peer.of("second", second.certificate());
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Listener listener = Listener.bind(anyPort, first, List.of(dialler), plain);
                Relay relay = new Relay(listener.address())) {
            Network network =
                    Network.of(List.of(Peer.of("first", first.certificate()).at(relay.address()), dialler));
            AtomicInteger stream = new AtomicInteger();
            List<BigInteger> outputs = Loopback.runRoles(Stream.<Supplier<Session>>of(
                                    () -> listener.join(network), () -> Session.open(network, second, plain))
                            .<Supplier<List<BigInteger>>>map(connect -> () -> {
                                try (Session session = connect.get()) {
                                    stream.set(Offer.channel(session).id());
                                    return play(session, function, Inputs.of("x", x), options, y);
                                }
                            })
                            .toList())
                    .get(1);
            return new Tapped(
                    outputs,
                    Stream.of(true, false)
                            .flatMap(side -> relay.messages(side).stream())
                            .filter(message -> message.stream() == stream.get())
                            .map(message -> message.bytes().length)
                            .toList());
        }
    }
}
