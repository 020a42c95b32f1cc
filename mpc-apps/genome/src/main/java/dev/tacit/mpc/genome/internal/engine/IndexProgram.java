package dev.tacit.mpc.genome.internal.engine;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.fss.MaskedTable;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.Aes128;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the servers compute on the rows that a client's keys selected from one table. A row is a tag, a block of zeros and a
 * bitmap of carriers. The zeros come out only if a key selected exactly the row whose number came with it, and the numbers are
 * compared with the tag's own cells, so that a client can choose nothing but the tag.
 */
record IndexProgram(int variants, int patients, int cells) {
    static final String TAGS = "tags";
    static final String NUMBERS = "numbers";
    static final String ROWS = "rows";
    static final String HASH_KEY = "hashKey";
    static final String MATCHES = "matches";
    static final String WELL_FORMED = "wellFormed";
    static final Type TAG = Type.uint(8 * Variant.TAG_BYTES);
    static final Type NUMBER = Type.uint(Integer.SIZE);
    static final int BITMAP_AT = 2 * TAG.width();

    private static final int BITS_PER_WAY = 42;

    static Type row(int patients) {
        return Type.uint(BITMAP_AT + patients);
    }

    static String key(int server) {
        return "key" + server;
    }

    /** The lanes of the numbers and rows are each variant's three candidates in turn. */
    Program build() {
        return Program.build(p -> {
                    int lanes = variants * CuckooHash.WAYS;
                    SecretInt tags = p.inputShares(TAGS, TAG, variants).in(Gmw.SHARING);
                    SecretInt numbers = p.inputShares(NUMBERS, NUMBER, lanes).in(Gmw.SHARING);
                    SecretInt masked = p.inputShares(ROWS, row(patients), lanes).in(Gmw.SHARING);
                    SecretInt hashKey =
                            p.input(HASH_KEY, Party.of(0), Aes128.BLOCK).in(Gmw.SHARING);
                    List<SecretInt> keys = IntStream.range(0, 2)
                            .mapToObj(server -> p.input(key(server), Party.of(server), MaskedTable.KEY)
                                    .in(Gmw.SHARING))
                            .toList();

                    SecretInt rows = MaskedTable.unmask(masked, numbers, keys);
                    SecretInt hits =
                            rows.bits(0, TAG.width()).equalTo(tags.gather(lanes, lane -> lane / CuckooHash.WAYS));
                    SecretInt bitmaps = hits.select(rows.bits(BITMAP_AT, patients), p.constant(Type.uint(patients), 0));
                    SecretInt carriers = way(bitmaps, 0).or(way(bitmaps, 1)).or(way(bitmaps, 2));
                    p.outputShares(MATCHES, carriers.reduce(SecretInt::and));

                    SecretInt faults = SecretInt.concat(
                            List.of(rows.bits(TAG.width(), TAG.width()), numbers.xor(candidates(hashKey, tags))));
                    p.outputShares(WELL_FORMED, faults.equalTo(0).reduce(SecretInt::and));
                })
                .in(Gmw.SHARING);
    }

    /** {@link CuckooHash#candidates} as a circuit. */
    private SecretInt candidates(SecretInt hashKey, SecretInt tags) {
        SecretInt hash = reversed(Aes128.encrypt(reversed(hashKey), reversed(tags)));
        int rest = Long.SIZE - BITS_PER_WAY;
        SecretInt first = below(hash.bits(0, BITS_PER_WAY), cells);
        SecretInt second = stepOver(below(hash.bits(Long.SIZE, BITS_PER_WAY), cells - 1), first);
        SecretInt last = SecretInt.concat(
                List.of(hash.bits(Long.SIZE + BITS_PER_WAY, rest), hash.bits(BITS_PER_WAY, BITS_PER_WAY - rest)));
        SecretInt third = stepOver(stepOver(below(last, cells - 2), first.min(second)), first.max(second));
        return SecretInt.join(List.of(first, second, third))
                .gather(variants * CuckooHash.WAYS, lane -> lane % CuckooHash.WAYS * variants + lane / CuckooHash.WAYS);
    }

    private SecretInt way(SecretInt candidates, int way) {
        return candidates.gather(variants, variant -> variant * CuckooHash.WAYS + way);
    }

    private static SecretInt below(SecretInt bits, int bound) {
        return bits.to(Type.uint(BITS_PER_WAY + NUMBER.width())).multiply(bound).bits(BITS_PER_WAY, NUMBER.width());
    }

    private static SecretInt stepOver(SecretInt cell, SecretInt taken) {
        return cell.add(cell.atLeast(taken).to(NUMBER));
    }

    /** AES reads its bytes as a big-endian number. */
    private static SecretInt reversed(SecretInt block) {
        return SecretInt.concat(Lists.reverse(IntStream.range(0, Variant.TAG_BYTES)
                .mapToObj(i -> block.bits(8 * i, 8))
                .toList()));
    }
}
