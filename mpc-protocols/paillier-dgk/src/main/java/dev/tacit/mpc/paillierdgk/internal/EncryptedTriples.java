package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.MapMaker;
import com.google.common.math.LongMath;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.TripleSource;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Triples from additive encryption (Demmler's thesis, protocol 3.1). The chooser sends its scalars encrypted. The offerer
 * returns each sum of products under a fresh mask and fresh randomness, and keeps the negated mask as its share.
 *
 * <p>A key serves one direction of one connection, for all its runs.
 */
abstract class EncryptedTriples implements TripleSource {
    private static final String BITS_SETTING = "triples.bits";
    private static final String STREAM = "encrypted-products";
    /** Forty, and eight for the 256 links that a coalition among 32 parties may see. */
    private static final int STATISTICAL_BITS = 48;

    private static final int NUMBERS_PER_MESSAGE = 256;
    /** The chooser encrypts so many messages ahead, so that both sides compute at once. */
    private static final int AHEAD = 2;

    private static final Map<Channel, Owner> OWN_KEYS =
            new MapMaker().weakKeys().makeMap();
    private static final Map<Channel, PeerKey> PEER_KEYS =
            new MapMaker().weakKeys().makeMap();

    /** The chooser's key. Threads may share it. */
    interface Owner {
        List<BigInteger> publicKey();

        BigInteger encrypt(BigInteger scalar);

        /** Returns so many numbers of a reply, of which only the low bits count. */
        List<BigInteger> decrypt(BigInteger reply, int count, Layout layout);
    }

    /** The chooser's public key, at the offerer. Threads may share it. */
    interface Multiplier {
        /** Returns a fresh encryption of each sum plus its mask, or refuses a number that is no ciphertext. */
        BigInteger reply(List<List<Product>> sums, List<BigInteger> masks, Layout layout);
    }

    /** An encrypted scalar and what multiplies it. */
    record Product(BigInteger ciphertext, BigInteger factor) {
        @Override
        public String toString() {
            return "a ciphertext and its secret factor";
        }
    }

    /** A request's results go {@code slots} to a reply, each under a mask of {@code maskBits}. */
    record Layout(Request request, int maskBits, int slots) {
        int results() {
            return request.count() * request.length();
        }

        int messages() {
            return (results() + perMessage() - 1) / perMessage();
        }

        /** Returns the first result of a message, or the end of all. */
        int firstResult(int message) {
            return Math.min(results(), message * perMessage());
        }

        /** Returns the first scalar that no earlier message needs. */
        int firstScalar(int message) {
            return (firstResult(message) + request.length() - 1) / request.length() * request.terms();
        }

        int scalars(int message) {
            return firstScalar(message + 1) - firstScalar(message);
        }

        int replies(int message) {
            return (firstResult(message + 1) - firstResult(message) + slots - 1) / slots;
        }

        /** Returns the results in a reply. */
        int[] resultsIn(int message, int reply) {
            int first = firstResult(message) + reply * slots;
            return IntStream.range(first, Math.min(results(), first + slots)).toArray();
        }

        private int perMessage() {
            return Math.max(1, NUMBERS_PER_MESSAGE / slots) * slots;
        }
    }

    private record PeerKey(List<BigInteger> numbers, Multiplier multiplier) {}

    /** What both sides derive from the options and the demand. */
    private record Terms(int modulusBits, int statisticalBits) {
        static Terms of(Options options, Map<Request, Long> demand) {
            String bits = options.settings().getOrDefault(BITS_SETTING, "" + Numbers.DEFAULT_MODULUS_BITS);
            checkArgument(bits.matches("[0-9]{1,9}"), "the setting %s takes a number, such as 3072", BITS_SETTING);
            long results = demand.entrySet().stream()
                    .mapToLong(each -> each.getValue()
                            * each.getKey().count()
                            * each.getKey().length())
                    .sum();
            return new Terms(
                    Numbers.checkModulusBits(Integer.parseInt(bits)),
                    STATISTICAL_BITS + LongMath.log2(Math.max(1, results), RoundingMode.CEILING));
        }

        int modulusBytes() {
            return Numbers.bytesOf(modulusBits);
        }
    }

    /** Returns how many numbers below the modulus make a public key. */
    abstract int publicKeyNumbers();

    abstract int ciphertextBytes(int modulusBits);

    abstract Layout layout(Request request, int modulusBits, int statisticalBits);

    abstract Owner generateKey(int modulusBits);

    abstract Multiplier multiplier(List<BigInteger> publicKey);

    @Override
    public final boolean sumsProducts() {
        return true;
    }

    @Override
    public final long bytes(Map<Request, Long> demand, Options options) {
        Terms terms = Terms.of(options, demand);
        long size = ciphertextBytes(terms.modulusBits);
        long bytes = demand.isEmpty() ? 0 : Channel.countedBytes((long) publicKeyNumbers() * terms.modulusBytes());
        for (Map.Entry<Request, Long> each : demand.entrySet()) {
            Layout layout = layout(each.getKey(), terms.modulusBits, terms.statisticalBits);
            for (int message = 0; message < layout.messages(); message++) {
                bytes += each.getValue()
                        * (Channel.countedBytes(size * layout.scalars(message))
                                + Channel.countedBytes(size * layout.replies(message)));
            }
        }
        return bytes;
    }

    @Override
    public final Chooser chooser(Context context, int peer, Map<Request, Long> demand) {
        return new Encrypting(context.channel(peer, STREAM), Terms.of(context.options(), demand));
    }

    @Override
    public final Offerer offerer(Context context, int peer, Map<Request, Long> demand) {
        return new Multiplying(context.channel(peer, STREAM), Terms.of(context.options(), demand));
    }

    private final class Encrypting implements Chooser {
        private final Channel channel;
        private final Terms terms;
        private final int size;
        private @Nullable Owner announced;

        Encrypting(Channel channel, Terms terms) {
            this.channel = channel;
            this.terms = terms;
            this.size = ciphertextBytes(terms.modulusBits);
        }

        @Override
        public void choose(Request request, long[] scalars, long[] shares) {
            Owner key = key();
            Layout layout = layout(request, terms.modulusBits, terms.statisticalBits);
            for (int message = 0; message < layout.messages() + AHEAD; message++) {
                if (message < layout.messages()) {
                    sendScalars(key, layout, message, scalars);
                }
                if (message >= AHEAD) {
                    receiveShares(key, layout, message - AHEAD, shares);
                }
            }
        }

        @Override
        public void close() {}

        private Owner key() {
            if (announced == null) {
                Owner kept = OWN_KEYS.get(channel);
                announced = kept != null ? kept : generateKey(terms.modulusBits);
                OWN_KEYS.put(channel, announced);
                channel.send(Numbers.encode(announced.publicKey(), terms.modulusBytes()));
            }
            return announced;
        }

        private void sendScalars(Owner key, Layout layout, int message, long[] scalars) {
            List<BigInteger> chosen = Stream.generate(() -> Numbers.random(layout.request.width()))
                    .limit(layout.scalars(message))
                    .toList();
            for (int i = 0; i < chosen.size(); i++) {
                scalars[layout.firstScalar(message) + i] = chosen.get(i).longValue();
            }
            channel.send(
                    Numbers.encode(chosen.parallelStream().map(key::encrypt).toList(), size));
        }

        private void receiveShares(Owner key, Layout layout, int message, long[] shares) {
            int count = layout.replies(message);
            List<BigInteger> replies = Numbers.decode(channel.receiveBytes(count * size), count, size);
            try {
                IntStream.range(0, count).parallel().forEach(reply -> {
                    int[] results = layout.resultsIn(message, reply);
                    List<BigInteger> masked = key.decrypt(replies.get(reply), results.length, layout);
                    for (int slot = 0; slot < results.length; slot++) {
                        shares[results[slot]] = masked.get(slot).longValue();
                    }
                });
            } catch (IllegalArgumentException e) {
                throw channel.reject("sent a malformed ciphertext");
            }
        }
    }

    private final class Multiplying implements Offerer {
        private final Channel channel;
        private final Terms terms;
        private final int size;
        private @Nullable Multiplier announced;

        Multiplying(Channel channel, Terms terms) {
            this.channel = channel;
            this.terms = terms;
            this.size = ciphertextBytes(terms.modulusBits);
        }

        @Override
        public void offer(Request request, long[] vectors, long[] shares) {
            Layout layout = layout(request, terms.modulusBits, terms.statisticalBits);
            List<BigInteger> scalars = new ArrayList<>();
            try {
                Multiplier key = key();
                for (int message = 0; message < layout.messages(); message++) {
                    int count = layout.scalars(message);
                    scalars.addAll(Numbers.decode(channel.receiveBytes(count * size), count, size));
                    int current = message;
                    List<BigInteger> replies = IntStream.range(0, layout.replies(message))
                            .parallel()
                            .mapToObj(i -> reply(key, layout, layout.resultsIn(current, i), scalars, vectors, shares))
                            .toList();
                    channel.send(Numbers.encode(replies, size));
                }
            } catch (IllegalArgumentException e) {
                throw channel.reject("sent a malformed key or ciphertext");
            }
        }

        @Override
        public void close() {}

        private Multiplier key() {
            if (announced == null) {
                byte[] message = channel.receiveBytes(publicKeyNumbers() * terms.modulusBytes());
                List<BigInteger> numbers = Numbers.decode(message, publicKeyNumbers(), terms.modulusBytes());
                checkArgument(numbers.get(0).bitLength() == terms.modulusBits, "the modulus has another length");
                PeerKey kept = PEER_KEYS.get(channel);
                announced = kept != null && kept.numbers.equals(numbers) ? kept.multiplier : multiplier(numbers);
                PEER_KEYS.put(channel, new PeerKey(numbers, announced));
            }
            return announced;
        }
    }

    private static BigInteger reply(
            Multiplier key, Layout layout, int[] results, List<BigInteger> scalars, long[] vectors, long[] shares) {
        Request request = layout.request;
        Type word = Type.uint(request.width());
        List<List<Product>> sums = new ArrayList<>();
        List<BigInteger> masks = new ArrayList<>();
        for (int result : results) {
            int first = result / request.length() * request.terms();
            sums.add(IntStream.range(first, first + request.terms())
                    .mapToObj(scalar -> new Product(
                            scalars.get(scalar),
                            word.wrap(BigInteger.valueOf(
                                    vectors[scalar * request.length() + result % request.length()]))))
                    .toList());
            BigInteger mask = Numbers.random(layout.maskBits);
            masks.add(mask);
            shares[result] = -mask.longValue();
        }
        return key.reply(sums, masks, layout);
    }
}
