package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.spi.Mailbox;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All that a client keeps, in one file that is replaced whole: {@code TACITMSG}, the version 1, the fields in the order of
 * {@link #encode}, and a CRC-32C. Its user holds its monitor.
 */
final class Account {
    private static final String MAGIC = "TACITMSG";
    private static final int VERSION = 1;
    private static final List<Mailbox.Stage> STAGES = List.of(
            Mailbox.Stage.NEW,
            Mailbox.Stage.AWAITING_CODE,
            Mailbox.Stage.REGISTERED,
            Mailbox.Stage.LISTED,
            Mailbox.Stage.KEY_SWAPPED);

    byte[] secret = Crypto.random(Crypto.KEY);
    /** Proves the account to the server when it asks for tokens. */
    byte[] password = Crypto.random(Crypto.KEY);

    String address = "";
    Mailbox.Stage stage = Mailbox.Stage.NEW;
    Instant registered = Instant.EPOCH;
    Instant nextLookup = Instant.EPOCH;
    Instant nextTokens = Instant.EPOCH;
    List<Tokens.Draft> drafts = List.of();
    /** The first key for tokens that the directory showed, or zero. */
    BigInteger tokenKey = BigInteger.ZERO;

    /** Once set, nothing more is written to any drop. */
    boolean tokenKeyChanged;

    int tokensPerDay;
    final Deque<byte[]> tokens = new ArrayDeque<>();
    final Set<String> requests = new LinkedHashSet<>();
    final Set<String> declined = new LinkedHashSet<>();
    final Map<String, Contact> contacts = new LinkedHashMap<>();

    private final Path file;

    Account(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            decode(Files.readAllBytes(file));
        } else {
            save();
        }
    }

    /** Whatever an action changes is saved before anyone else sees it. If saving fails, the change is undone. */
    synchronized <T> T change(Supplier<T> action) {
        T result = action.get();
        try {
            save();
            return result;
        } catch (IOException e) {
            try {
                decode(Files.readAllBytes(file));
            } catch (IOException unreadable) {
                e.addSuppressed(unreadable);
            }
            throw new UncheckedIOException(e);
        }
    }

    void update(Runnable action) {
        change(() -> {
            action.run();
            return this;
        });
    }

    synchronized <T> T read(Supplier<T> question) {
        return question.get();
    }

    boolean isRegistered() {
        return stage != Mailbox.Stage.NEW && stage != Mailbox.Stage.AWAITING_CODE;
    }

    Contact contact(String typed) {
        Contact contact = contacts.get(Address.of(typed));
        checkArgument(contact != null, "add that address as a contact first");
        return contact;
    }

    private void save() throws IOException {
        byte[] body = encode();
        WholeFile.writePrivate(
                file,
                out -> out.write(
                        Bytes.concat(body, Hashing.crc32c().hashBytes(body).asBytes())));
    }

    private byte[] encode() {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.write(Wire.bytes(MAGIC));
        out.writeInt(VERSION);
        Stream.of(secret, password, tokenKey.toByteArray()).forEach(bytes -> Stored.write(bytes, out));
        out.writeUTF(address);
        out.writeByte(STAGES.indexOf(stage));
        Stream.of(registered, nextLookup, nextTokens).forEach(time -> out.writeLong(time.toEpochMilli()));
        out.writeBoolean(tokenKeyChanged);
        out.writeInt(tokensPerDay);
        Stored.write(
                drafts,
                out,
                (draft, each) -> Stream.of(draft.nonce(), draft.factor().toByteArray(), draft.blinded())
                        .forEach(bytes -> Stored.write(bytes, each)));
        Stored.write(tokens, out, Stored::write);
        Stored.writeTexts(requests, out);
        Stored.writeTexts(declined, out);
        Stored.write(contacts.values(), out, Contact::write);
        return out.toByteArray();
    }

    private void decode(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        checkArgument(
                bytes.length > 2 * MAGIC.length()
                        && Wire.text(in.readNBytes(MAGIC.length())).equals(MAGIC),
                "%s: is not an OnionPIR account",
                file);
        int version = in.readInt();
        checkArgument(version == VERSION, "%s: has format version %s, which this release does not know", file, version);
        int end = bytes.length - Integer.BYTES;
        checkArgument(
                Arrays.equals(
                        Hashing.crc32c().hashBytes(bytes, 0, end).asBytes(),
                        Arrays.copyOfRange(bytes, end, bytes.length)),
                "%s: is damaged, its checksum does not match",
                file);
        try {
            readFields(in);
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException(file + ": is damaged", e);
        }
    }

    private void readFields(DataInput in) throws IOException {
        secret = Stored.bytes(in);
        password = Stored.bytes(in);
        tokenKey = new BigInteger(Stored.bytes(in));
        address = in.readUTF();
        stage = STAGES.get(in.readByte());
        registered = Stored.time(in);
        nextLookup = Stored.time(in);
        nextTokens = Stored.time(in);
        tokenKeyChanged = in.readBoolean();
        tokensPerDay = in.readInt();
        drafts = Stored.list(
                in,
                each -> new Tokens.Draft(Stored.bytes(each), new BigInteger(Stored.bytes(each)), Stored.bytes(each)));
        Stream.of(tokens, requests, declined, contacts.keySet()).forEach(Collection::clear);
        tokens.addAll(Stored.list(in, Stored::bytes));
        requests.addAll(Stored.list(in, DataInput::readUTF));
        declined.addAll(Stored.list(in, DataInput::readUTF));
        Stored.list(in, Contact::new).forEach(contact -> contacts.put(contact.address, contact));
    }
}
