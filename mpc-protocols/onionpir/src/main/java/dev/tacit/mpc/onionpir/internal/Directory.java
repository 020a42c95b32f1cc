package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.pir.Layout;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.PirDatabase;
import dev.tacit.mpc.pir.Scheme;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The users' public keys as a database for private retrieval. A block is a bucket of entries, each the salted SHA-256 of an
 * address and its key. Blocks are as long as the fullest bucket, so users whose hashes share a bucket are all in it.
 *
 * @param tokensPerDay which, like the key for tokens, is the same for everyone who reads this version
 */
public record Directory(byte[] salt, int buckets, Tokens tokens, int tokensPerDay) {
    private static final String KEYS = "keys";
    private static final String ABOUT = "about";
    private static final int VERSION = 1;
    private static final int ENTRY = 2 * Crypto.KEY;
    private static final int USERS_PER_BUCKET = 64;
    private static final int MIN_BLOCK_BYTES = 512;

    /** Writes a new version under a fresh salt, so that nobody can choose addresses that crowd one bucket. */
    public static Manifest publish(
            Map<String, byte[]> users,
            Tokens tokens,
            int tokensPerDay,
            int mirrors,
            int redundancy,
            Identity publisher,
            Path database)
            throws IOException {
        Directory about =
                new Directory(Crypto.random(Crypto.KEY), 1 + users.size() / USERS_PER_BUCKET, tokens, tokensPerDay);
        List<ByteArrayOutputStream> buckets = Stream.generate(ByteArrayOutputStream::new)
                .limit(about.buckets())
                .toList();
        users.forEach((address, key) -> {
            byte[] hash = about.hash(address);
            buckets.get(about.bucketOf(hash)).writeBytes(Bytes.concat(hash, key));
        });
        int blockBytes = Math.max(
                MIN_BLOCK_BYTES,
                buckets.stream().mapToInt(ByteArrayOutputStream::size).max().orElseThrow());
        Files.createDirectories(database);
        Map<String, Path> files = ImmutableMap.of(KEYS, database.resolve(KEYS), ABOUT, database.resolve(ABOUT));
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(database.resolve(KEYS)))) {
            for (ByteArrayOutputStream bucket : buckets) {
                out.write(Arrays.copyOf(bucket.toByteArray(), blockBytes));
            }
        }
        Files.write(
                database.resolve(ABOUT),
                Wire.encode(
                        VERSION,
                        List.of(
                                about.salt(),
                                Ints.toByteArray(about.buckets()),
                                tokens.modulus().toByteArray(),
                                Ints.toByteArray(tokensPerDay))));
        Manifest manifest =
                PirDatabase.build(files, new Layout(mirrors, redundancy, blockBytes), publisher, database, bytes -> {});
        for (Path file : files.values()) {
            Files.delete(file);
        }
        return manifest;
    }

    /** Connects to the mirrors, which follow the control server in a network. */
    public static PirClient connect(Network servers, Options options) {
        checkArgument(
                servers.peers().size() >= 3,
                "the network file must list the control server and then at least two mirrors");
        return new PirClient(
                Network.of(servers.peers().subList(1, servers.peers().size())),
                servers.peers().get(0).certificate(),
                Scheme.RAID,
                options);
    }

    /** Fetches the description, with one query. */
    public static Directory read(PirClient mirrors) {
        Manifest.Entry file = mirrors.manifest().files().get(ABOUT);
        int blockBytes = mirrors.manifest().layout().blockBytes();
        checkArgument(file != null && file.size() <= blockBytes, "the mirrors serve no directory of keys");
        byte[] about = new byte[(int) file.size()];
        mirrors.fetch(
                Set.of((int) (file.offset() / blockBytes)),
                1,
                (block, contents) -> System.arraycopy(contents, 0, about, 0, about.length));
        List<byte[]> fields = Wire.decode(about);
        checkArgument(
                about[0] == VERSION && fields.size() == 4,
                "the directory has a format that this release does not know");
        Directory directory = new Directory(
                fields.get(0),
                Ints.fromByteArray(fields.get(1)),
                new Tokens(new BigInteger(fields.get(2))),
                Ints.fromByteArray(fields.get(3)));
        checkArgument(
                directory.buckets() > 0
                        && directory.tokensPerDay() > 0
                        && directory.tokensPerDay() <= Tokens.MAX_PER_DAY,
                "the directory is garbled");
        return directory;
    }

    /** Returns the keys of those addresses that are listed, with exactly so many queries. */
    public Map<String, byte[]> lookUp(PirClient mirrors, Collection<String> addresses, int queries) {
        Map<String, byte[]> hashes = Maps.toMap(addresses, this::hash);
        Map<Integer, byte[]> fetched = new HashMap<>();
        mirrors.fetch(hashes.values().stream().map(this::bucketOf).collect(Collectors.toSet()), queries, fetched::put);
        Map<String, byte[]> keys = new HashMap<>();
        hashes.forEach((address, hash) -> {
            byte[] bucket = requireNonNull(fetched.get(bucketOf(hash)));
            for (int at = 0; at + ENTRY <= bucket.length; at += ENTRY) {
                if (Arrays.equals(bucket, at, at + Crypto.KEY, hash, 0, Crypto.KEY)) {
                    keys.put(address, Arrays.copyOfRange(bucket, at + Crypto.KEY, at + ENTRY));
                }
            }
        });
        return keys;
    }

    private byte[] hash(String address) {
        return Hashing.sha256()
                .hashBytes(Bytes.concat(salt, Wire.bytes(address)))
                .asBytes();
    }

    private int bucketOf(byte[] hash) {
        return Math.floorMod(Longs.fromByteArray(hash), buckets);
    }
}
