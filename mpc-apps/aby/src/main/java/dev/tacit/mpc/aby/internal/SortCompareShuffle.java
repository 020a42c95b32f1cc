package dev.tacit.mpc.aby.internal;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.Sorting;
import dev.tacit.mpc.library.Waksman;
import dev.tacit.mpc.yao.Yao;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The sort-compare-shuffle circuit of Huang, Evans and Katz, with sorting and comparing in Yao and the shuffle in GMW
 * (Demmler, Schneider and Zohner, ABY, NDSS 2015, section VI-B).
 *
 * <p>The receiver learns the common items, and both learn how many distinct items the other has. Where a match lies in
 * the merged list would tell how many of the sender's items precede it, so the sender shuffles the list in an order
 * that only it knows. The sender sees no output, so that one shuffle is enough.
 */
final class SortCompareShuffle implements IntersectionMethod {
    private static final int STATISTICAL_BITS = 40;
    private static final int SALT_BYTES = 16;
    private static final int MAX_ITEMS = 1 << 15;

    private final SecureRandom random = new SecureRandom();

    @Override
    public String name() {
        return "circuit";
    }

    @Override
    public int maxItems() {
        return MAX_ITEMS;
    }

    @Override
    public List<String> play(Session session, Set<String> own) {
        List<Integer> sizes = Announcements.counts(session, "items", own.size(), MAX_ITEMS);
        if (sizes.contains(0)) {
            return List.of();
        }
        return session.me().equals(RECEIVER) ? receive(session, own, sizes.get(1)) : send(session, own, sizes.get(0));
    }

    /** Returns a type so wide that no two different items, also of one set, share a hash but with probability 2^-40. */
    static Type hashType(int receiverItems, int senderItems) {
        long pairs = LongMath.binomial(receiverItems + senderItems, 2);
        return Type.uint(STATISTICAL_BITS + LongMath.log2(pairs, RoundingMode.CEILING));
    }

    /** Returns the circuit on two ascending lists of hashes. A lane of its output is zero, or a match and a top bit. */
    static Program program(int receiverItems, int senderItems) {
        Type hash = hashType(receiverItems, senderItems);
        int items = receiverItems + senderItems;
        int candidates = items / 2;
        Waksman shuffle = Waksman.of(candidates);
        return Program.build(p -> {
            SecretInt merged = Sorting.merge(
                    p.input("receiver", RECEIVER, hash, receiverItems).in(Yao.SHARING),
                    p.input("sender", SENDER, hash, senderItems).in(Yao.SHARING));
            SecretInt equalsNext = SecretInt.join(
                    List.of(merged.lanes(0, items - 1).equalTo(merged.lanes(1, items - 1)), p.constant(Type.BIT, 0)));
            // One of any two neighbours has an odd position, so those positions hold every match.
            SecretInt matches = equalsNext
                    .gather(candidates, i -> 2 * i)
                    .or(equalsNext.gather(candidates, i -> 2 * i + 1))
                    .in(Gmw.SHARING);
            SecretInt kept =
                    matches.select(merged.gather(candidates, i -> 2 * i + 1).in(Gmw.SHARING), p.constant(hash, 0));
            SecretInt switches =
                    p.input("switches", SENDER, Type.BIT, shuffle.switches()).in(Gmw.SHARING);
            p.output("matches", shuffle.permute(SecretInt.concat(List.of(kept, matches)), switches), RECEIVER);
        });
    }

    private List<String> receive(Session session, Set<String> own, int senderItems) {
        // A fresh salt makes the bound on collisions hold for any sets, also those chosen to collide in an earlier run.
        byte[] salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        session.channel(SENDER, "salt").send(salt);
        Type type = hashType(own.size(), senderItems);
        Outputs outputs =
                session.run(program(own.size(), senderItems), Inputs.of("receiver", sortedHashes(own, salt, type)));
        Set<BigInteger> matches = new HashSet<>(outputs.get("matches").toList());
        return own.stream()
                .filter(item -> matches.contains(hash(item, salt, type).setBit(type.width())))
                .toList();
    }

    private List<String> send(Session session, Set<String> own, int receiverItems) {
        byte[] salt = session.channel(RECEIVER, "salt").receiveBytes(SALT_BYTES);
        int[] order = IntStream.range(0, (receiverItems + own.size()) / 2).toArray();
        Collections.shuffle(Ints.asList(order), random);
        Inputs inputs = Inputs.of("sender", sortedHashes(own, salt, hashType(receiverItems, own.size())))
                .and("switches", Waksman.of(order.length).route(order));
        session.run(program(receiverItems, own.size()), inputs);
        return List.of();
    }

    private static Values sortedHashes(Set<String> items, byte[] salt, Type type) {
        return Values.of(
                type,
                items.stream().map(item -> hash(item, salt, type)).sorted().toList());
    }

    static BigInteger hash(String item, byte[] salt, Type type) {
        HashCode digest = Hashing.sha256()
                .newHasher()
                .putBytes(salt)
                .putString(item, StandardCharsets.UTF_8)
                .hash();
        return type.wrap(new BigInteger(1, digest.asBytes()));
    }
}
