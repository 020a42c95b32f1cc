package dev.tacit.mpc.spi;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The encoding of the keys and ciphertexts of an {@link AdditiveEncryption}: "TAE", a version byte, a byte for the kind,
 * fields that each follow a 4-byte length, and a CRC-32. The first field is the scheme's name. Numbers are big-endian.
 */
public enum Envelope {
    PUBLIC_KEY("a public key"),
    SECRET_KEY("a secret key"),
    CIPHERTEXT("a ciphertext");

    private static final byte[] MAGIC = {'T', 'A', 'E'};
    private static final int VERSION = 1;
    private static final int HEADER = MAGIC.length + 2;
    private static final int FINGERPRINT_BYTES = 16;

    private final String noun;

    Envelope(String noun) {
        this.noun = noun;
    }

    /** Returns the 16 bytes by which a ciphertext names the key that these bytes define. */
    public static byte[] fingerprint(byte[] publicKey) {
        return Arrays.copyOf(Hashing.sha256().hashBytes(publicKey).asBytes(), FINGERPRINT_BYTES);
    }

    /** Refuses to mix two keys. */
    public static void checkSameKey(boolean same) {
        checkArgument(same, "the ciphertext is under another key");
    }

    /** Encodes fields. */
    public byte[] seal(String scheme, byte[]... fields) {
        List<byte[]> all = Lists.asList(scheme.getBytes(StandardCharsets.UTF_8), fields);
        int length =
                all.stream().mapToInt(field -> Integer.BYTES + field.length).sum();
        ByteBuffer out = ByteBuffer.allocate(HEADER + length + Integer.BYTES);
        out.put(MAGIC).put((byte) VERSION).put(code());
        all.forEach(field -> out.putInt(field.length).put(field));
        return out.putInt(checksum(out.array())).array();
    }

    /** Returns so many fields, or refuses bytes of another scheme, kind or version, or that are damaged. */
    public List<byte[]> open(String scheme, int count, byte[] encoded) {
        checkArgument(
                encoded.length >= HEADER + Integer.BYTES
                        && Arrays.equals(MAGIC, 0, MAGIC.length, encoded, 0, MAGIC.length),
                "the bytes are not %s",
                noun);
        ByteBuffer in = ByteBuffer.wrap(encoded).position(MAGIC.length);
        int version = Byte.toUnsignedInt(in.get());
        checkArgument(version == VERSION, "the encoding has version %s, and this release reads %s", version, VERSION);
        int end = encoded.length - Integer.BYTES;
        checkArgument(in.getInt(end) == checksum(encoded), "the encoding of %s is damaged or cut off", noun);
        in.limit(end);
        checkArgument(
                in.get() == code() && Arrays.equals(field(in), scheme.getBytes(StandardCharsets.UTF_8)),
                "the bytes are not %s of %s",
                noun,
                scheme);
        List<byte[]> fields = new ArrayList<>();
        while (fields.size() < count) {
            fields.add(field(in));
        }
        checkArgument(!in.hasRemaining(), "the encoding of %s has too many fields", noun);
        return fields;
    }

    private byte code() {
        return (byte) name().charAt(0);
    }

    private byte[] field(ByteBuffer in) {
        int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
        checkArgument(length >= 0 && length <= in.remaining(), "the encoding of %s lacks a field", noun);
        byte[] field = new byte[length];
        in.get(field);
        return field;
    }

    private static int checksum(byte[] encoded) {
        return Hashing.crc32()
                .hashBytes(encoded, 0, encoded.length - Integer.BYTES)
                .asInt();
    }
}
