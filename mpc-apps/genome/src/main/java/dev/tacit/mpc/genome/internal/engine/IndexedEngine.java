package dev.tacit.mpc.genome.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.fss.MaskedTable;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.library.Aes128;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Each server holds the same cuckoo table of a cohort's variants and their carriers, masked under two keys, and then its own
 * key. A client's point-function keys select each variant's three candidate rows in one local pass, and only those rows enter
 * the {@link IndexProgram}. The servers must not collude; the client may send anything.
 */
final class IndexedEngine implements Engine {
    private static final int KEY_BYTES = MaskedTable.KEY.bytes();
    private static final int BYTES_AT_ONCE = 1 << 20;
    private static final LoadingCache<IndexProgram, Program> PROGRAMS =
            CacheBuilder.newBuilder().maximumSize(128).build(CacheLoader.from(IndexProgram::build));

    private final Kernel kernel;

    IndexedEngine(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public Shape shape(Cohort cohort) {
        return Shape.fresh(
                kernel,
                cohort.patients(),
                CuckooHash.cellsFor(Shape.padded(cohort.carriers().size())));
    }

    @Override
    public boolean isPadded(Shape shape) {
        return shape.size() >= CuckooHash.cellsFor(Shape.padded(0));
    }

    @Override
    public long bytes(Shape shape) {
        return (long) shape.size() * MaskedTable.rowBytes(IndexProgram.row(shape.patients())) + KEY_BYTES;
    }

    /** An empty row is all zeros: whoever asks for that tag finds no carriers, as for any absent variant. */
    @Override
    public void share(Cohort cohort, Shape shape, List<Consumer<byte[]>> servers) {
        byte[] tags = tags(cohort.carriers().keySet());
        List<BitSet> carriers = List.copyOf(cohort.carriers().values());
        int[] items = hashing(shape)
                .place(candidates(shape, tags))
                .orElseThrow(() -> new IllegalStateException("the variants do not fit their table"));
        List<byte[]> keys = servers.stream()
                .map(server -> AesCtr.random(kernel).nextBytes(KEY_BYTES))
                .toList();
        Type row = IndexProgram.row(shape.patients());
        int rowBytes = MaskedTable.rowBytes(row);
        for (int first = 0; first < items.length; first += BYTES_AT_ONCE / rowBytes) {
            int count = Math.min(BYTES_AT_ONCE / rowBytes, items.length - first);
            try (Buffer rows = Buffer.allocate(count * rowBytes)) {
                for (int i = 0; i < count; i++) {
                    int item = items[first + i];
                    if (item != CuckooHash.EMPTY) {
                        byte[] bitmap = carriers.get(item).toByteArray();
                        rows.write(i * rowBytes, tags, item * Variant.TAG_BYTES, Variant.TAG_BYTES);
                        rows.write(i * rowBytes + IndexProgram.BITMAP_AT / 8, bitmap, 0, bitmap.length);
                    }
                }
                for (byte[] key : keys) {
                    MaskedTable.mask(kernel, key, row, first, rows);
                }
                byte[] masked = rows.toByteArray();
                servers.forEach(server -> server.accept(masked));
            }
        }
        servers.get(0).accept(keys.get(0));
        servers.get(1).accept(keys.get(1));
    }

    /** A message is a share of the tags, and for each cohort shares of the row numbers and then the keys. */
    @Override
    public List<byte[]> ask(List<Variant> variants, List<Shape> cohorts) {
        byte[] tags = tags(variants);
        List<List<byte[]>> parts = new ArrayList<>(List.of(XorShares.split(tags, AesCtr.random(kernel))));
        for (Shape shape : cohorts) {
            long[] numbers =
                    Arrays.stream(candidates(shape, tags)).asLongStream().toArray();
            parts.add(XorShares.split(Values.of(IndexProgram.NUMBER, numbers).toBytes(), AesCtr.random(kernel)));
            parts.add(Dpf.bits(shape.size()).generate(kernel, numbers).stream()
                    .map(DpfKeys::toBytes)
                    .toList());
        }
        return IntStream.range(0, 2)
                .mapToObj(server -> Bytes.concat(
                        parts.stream().map(part -> part.get(server)).toArray(byte[][]::new)))
                .toList();
    }

    @Override
    public List<Search> accept(byte[] message, int variants, List<Shape> cohorts) {
        ByteBuffer in = ByteBuffer.wrap(message);
        int candidates = variants * CuckooHash.WAYS;
        byte[] tags = take(in, variants * Variant.TAG_BYTES);
        List<Search> searches = new ArrayList<>();
        for (Shape shape : cohorts) {
            Dpf dpf = Dpf.bits(shape.size());
            byte[] numbers = take(in, candidates * IndexProgram.NUMBER.bytes());
            DpfKeys keys = DpfKeys.fromBytes(take(in, dpf.encodedBytes(candidates)));
            checkArgument(
                    keys.dpf().equals(dpf) && keys.count() == candidates, "the query's keys are for another table");
            searches.add((session, genomes) -> lookUp(session, shape, genomes, tags, numbers, keys));
        }
        checkArgument(!in.hasRemaining(), "the query is too long");
        return searches;
    }

    private Matches lookUp(Session session, Shape shape, Buffer genomes, byte[] tags, byte[] numbers, DpfKeys keys) {
        Type row = IndexProgram.row(shape.patients());
        int end = genomes.length() - KEY_BYTES;
        MaskedTable table =
                new MaskedTable(row, genomes.slice(0, end), genomes.from(end).toByteArray());
        Inputs inputs = Inputs.of(IndexProgram.TAGS, SharedBytes.held(session, IndexProgram.TAG, tags))
                .and(IndexProgram.NUMBERS, SharedBytes.held(session, IndexProgram.NUMBER, numbers))
                .and(
                        IndexProgram.ROWS,
                        SharedBytes.held(
                                session, row, table.select(kernel, keys).toBytes()))
                .and(IndexProgram.key(session.me().index()), table.key());
        Outputs outputs = session.run(
                PROGRAMS.getUnchecked(
                        new IndexProgram(tags.length / Variant.TAG_BYTES, shape.patients(), shape.size())),
                session.me().index() == 0
                        ? inputs.and(IndexProgram.HASH_KEY, Values.ofBytes(Aes128.BLOCK, shape.hashKey()))
                        : inputs);
        return new Matches(
                SharedBytes.unpack(SharedBytes.bytes(outputs, IndexProgram.MATCHES), shape.patients()),
                SharedBytes.bytes(outputs, IndexProgram.WELL_FORMED)[0]);
    }

    private CuckooHash hashing(Shape shape) {
        return new CuckooHash(kernel, shape.hashKey(), shape.size());
    }

    private int[] candidates(Shape shape, byte[] tags) {
        try (Buffer items = Buffer.copyOf(tags)) {
            return hashing(shape).candidates(items);
        }
    }

    private static byte[] tags(Collection<Variant> variants) {
        ByteBuffer tags = ByteBuffer.allocate(variants.size() * Variant.TAG_BYTES);
        variants.forEach(variant -> tags.put(variant.tag()));
        return tags.array();
    }

    private static byte[] take(ByteBuffer in, int length) {
        checkArgument(in.remaining() >= length, "the query is too short");
        byte[] part = new byte[length];
        in.get(part);
        return part;
    }
}
