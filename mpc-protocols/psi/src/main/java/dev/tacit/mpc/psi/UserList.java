package dev.tacit.mpc.psi;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.collect.Lists;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.psi.internal.Cells;
import dev.tacit.mpc.psi.internal.Lookup;
import dev.tacit.mpc.psi.internal.Oprf;
import dev.tacit.mpc.psi.internal.Placement;
import dev.tacit.mpc.psi.internal.Records;
import dev.tacit.mpc.psi.internal.Rows;
import dev.tacit.mpc.psi.internal.Sha256;
import dev.tacit.mpc.psi.internal.Shape;
import dev.tacit.mpc.psi.internal.TableFile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A provider's users, from which the files of the {@link ContactServer}s are written. A user is any text, so normalise it
 * first. It takes about 50 bytes of heap for each, and its value. For one thread at a time.
 */
public final class UserList {
    /** The most users. */
    public static final int MAX_USERS = 1 << 27;

    /** The longest value. */
    public static final int MAX_VALUE_BYTES = 255;

    /** The longest user or contact, in UTF-8. */
    public static final int MAX_USER_BYTES = 1024;

    private final Kernel kernel;
    private final ContactForm form;
    private final Cells cells;
    private final BigInteger oprfKey;
    private final Records records;
    private final SecureRandom nonces = new SecureRandom();
    private final Sha256 sha = new Sha256();
    private long previous;
    private int firstRecent = Integer.MAX_VALUE;

    /**
     * Starts an empty list.
     *
     * @param valueBytes the longest value that a user may have, such as a public key; 0 for none
     */
    public UserList(Kernel kernel, ContactForm form, int valueBytes) {
        this(kernel, form, new Cells(valueBytes), form == ContactForm.OPRF ? Oprf.randomScalar() : BigInteger.ZERO);
    }

    private UserList(Kernel kernel, ContactForm form, Cells cells, BigInteger oprfKey) {
        this.kernel = kernel;
        this.form = form;
        this.cells = cells;
        this.oprfKey = oprfKey;
        this.records = new Records(cells.bytes());
    }

    /**
     * Reads what {@link #write} wrote, to change it. That takes the first server's file, and in {@link ContactForm#FOUR} also the
     * fourth's. Users that are added now count as {@linkplain ContactClient#lookUpSince recent}.
     */
    public static UserList read(Kernel kernel, Path directory) throws IOException {
        TableFile first = TableFile.open(kernel, TableFile.path(directory, 0));
        Shape shape = first.shape();
        TableFile fourth =
                shape.form() == ContactForm.FOUR ? TableFile.open(kernel, TableFile.path(directory, 3)) : null;
        checkArgument(
                first.place() == 0 && (fourth == null || fourth.equals(first) && fourth.place() == 3),
                "%s: its files do not belong together",
                directory);
        UserList list = new UserList(kernel, shape.form(), shape.cells(), first.oprfKey());
        byte[] empty = new byte[BLOCK];
        for (int row = 0; row < shape.tables().get(0).rows(); row++) {
            byte[] block = first.tables().get(0).row(row).toByteArray();
            if (fourth != null) {
                Rows.add(block, fourth.tables().get(0).row(row).toByteArray());
            }
            for (int at = 0; at < block.length; at += shape.cells().bytes()) {
                if (!Arrays.equals(block, at, at + BLOCK, empty, 0, BLOCK)) {
                    list.records.add(
                            Arrays.copyOfRange(block, at, at + shape.cells().bytes()));
                }
            }
        }
        list.previous = HexFormat.fromHexDigitsToLong(first.id(), 0, ContactClient.VERSION_DIGITS);
        list.firstRecent = list.records.end();
        return list;
    }

    /** Returns the number of users. */
    public int size() {
        return records.size();
    }

    /** Returns the longest value that a user may have. */
    public int valueBytes() {
        return cells.valueBytes();
    }

    /** Adds users without values, and returns how many of them were there already. */
    public int add(List<String> users) {
        return add(users, Collections.nCopies(users.size(), new byte[0]));
    }

    /** Adds users with a value each, and returns how many of them were there already. Those get their new values. */
    public int add(List<String> users, List<byte[]> values) {
        checkArgument(users.size() == values.size(), "every user needs a value");
        checkArgument(
                values.stream().allMatch(value -> value.length <= valueBytes()),
                "a value is longer than this list's %s bytes",
                valueBytes());
        List<byte[]> hashes = hashes(users);
        int known = 0;
        for (int i = 0; i < hashes.size(); i++) {
            known += forget(hashes.get(i));
            byte[] cell = new byte[cells.bytes()];
            cells.write(sha, hashes.get(i), values.get(i), nonces::nextLong, cell, 0);
            records.add(cell);
        }
        return known;
    }

    /** Removes users, and returns how many of them were there. */
    public int remove(List<String> users) {
        return hashes(users).stream().mapToInt(this::forget).sum();
    }

    /**
     * Writes a new version into a directory that holds none, with fresh hash functions and shares, and returns the servers'
     * files in order. Each server must get only its own.
     */
    public List<Path> write(Path directory) throws IOException {
        List<Path> files = IntStream.range(0, form.servers())
                .mapToObj(place -> TableFile.path(directory, place))
                .toList();
        checkUnused(directory);
        Files.createDirectories(directory);
        List<Placement> tables = Stream.of(0, firstRecent)
                .map(first -> Placement.of(kernel, records, first, cells))
                .toList();
        Shape shape = new Shape(form, cells, Lists.transform(tables, Placement::table), previous);
        AesCtr random = AesCtr.random(kernel);
        byte[] id = random.nextBytes(TableFile.ID_BYTES);
        List<byte[]> seeds = List.of(random.nextBytes(BLOCK), random.nextBytes(BLOCK));
        long nonce = nonces.nextLong();
        int place = 0;
        try {
            for (; place < files.size(); place++) {
                boolean shared = form == ContactForm.FOUR || form == ContactForm.THREE && place > 0;
                boolean plain = !shared || place >= 2;
                Optional<AesCtr> mask = shared
                        ? Optional.of(new AesCtr(kernel, seeds.get(Lookup.sideOf(place)), nonce))
                        : Optional.empty();
                TableFile.write(files.get(place), id, place, shape, place == 0 ? oprfKey : BigInteger.ZERO, out -> {
                    for (Placement table : tables) {
                        table.write(kernel, plain, mask, out);
                    }
                });
            }
        } catch (IOException e) {
            // Part of a version is of no use, and would stand in the way of the next try.
            for (Path written : files.subList(0, place)) {
                Files.delete(written);
            }
            throw e;
        }
        return files;
    }

    /** Refuses a directory that {@link #write} would refuse. Replacing a version's files one by one could lose it in a crash. */
    public static void checkUnused(Path directory) throws IOException {
        for (int place = 0; place < ContactForm.FOUR.servers(); place++) {
            if (Files.exists(TableFile.path(directory, place))) {
                throw new FileAlreadyExistsException(
                        TableFile.path(directory, place).toString());
            }
        }
    }

    static byte[] encode(String user) {
        byte[] bytes = user.getBytes(StandardCharsets.UTF_8);
        checkArgument(bytes.length <= MAX_USER_BYTES, "a user or contact has at most %s bytes", MAX_USER_BYTES);
        return bytes;
    }

    private List<byte[]> hashes(List<String> users) {
        return form == ContactForm.OPRF
                ? users.parallelStream()
                        .map(user -> Oprf.evaluate(oprfKey, encode(user)))
                        .toList()
                : users.stream().map(user -> sha.of(encode(user))).toList();
    }

    private int forget(byte[] hash) {
        int record = records.find(hash);
        if (record < 0) {
            return 0;
        }
        records.remove(record);
        return 1;
    }
}
