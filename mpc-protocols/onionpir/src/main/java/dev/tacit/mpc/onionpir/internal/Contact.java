package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import dev.tacit.mpc.spi.Mailbox;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Someone whom the user has added: the key that was trusted, the two halves of the conversation, and its history. */
final class Contact {
    private static final int RECEIVED = -2;
    private static final int DELIVERED_UNDER_AN_OLD_KEY = -1;
    private static final byte[] NONE = {};

    /** A message, with its number if it is the user's own. */
    private record Line(String text, Instant time, int number) {}

    /**
     * What follows from one key of the contact.
     *
     * @param notBefore when its drops may first be touched
     */
    record Keyed(byte[] key, Instant notBefore, Outbox outbox, Inbox inbox) {}

    final String address;
    Instant lookedUp = Instant.EPOCH;
    Instant nextInvitation;

    private final List<Line> history;
    private byte[] newKey = NONE;
    private @Nullable Keyed keyed;

    Contact(String address, Instant nextInvitation) {
        this.address = address;
        this.nextInvitation = nextInvitation;
        this.history = new ArrayList<>();
    }

    Contact(DataInput in) throws IOException {
        this.address = in.readUTF();
        this.lookedUp = Stored.time(in);
        this.nextInvitation = Stored.time(in);
        this.history = Stored.list(in, each -> new Line(each.readUTF(), Stored.time(each), each.readInt()));
        this.newKey = Stored.bytes(in);
        this.keyed =
                in.readBoolean() ? new Keyed(Stored.bytes(in), Stored.time(in), new Outbox(in), new Inbox(in)) : null;
    }

    void write(ByteArrayDataOutput out) {
        out.writeUTF(address);
        out.writeLong(lookedUp.toEpochMilli());
        out.writeLong(nextInvitation.toEpochMilli());
        Stored.write(history, out, (line, each) -> {
            each.writeUTF(line.text());
            each.writeLong(line.time().toEpochMilli());
            each.writeInt(line.number());
        });
        Stored.write(newKey, out);
        out.writeBoolean(keyed != null);
        if (keyed != null) {
            Stored.write(keyed.key(), out);
            out.writeLong(keyed.notBefore().toEpochMilli());
            keyed.outbox().write(out);
            keyed.inbox().write(out);
        }
    }

    Optional<Keyed> keyed() {
        return Optional.ofNullable(keyed);
    }

    boolean hasNewKey() {
        return newKey.length > 0;
    }

    /** Trusts the first key that the directory shows, and holds back any other. */
    void found(byte[] key, byte[] ownSecret, Instant now, Duration lookupInterval) {
        newKey = keyed != null && Arrays.equals(keyed.key(), key) ? NONE : key;
        if (keyed == null) {
            trust(ownSecret, now, lookupInterval);
        }
    }

    /** The first access waits for a moment before the next lookup, so that it cannot be tied to this one. */
    void trust(byte[] ownSecret, Instant now, Duration lookupInterval) {
        checkArgument(hasNewKey(), "the key of %s has not changed", address);
        byte[] key = newKey;
        newKey = NONE;
        Crypto.agree(ownSecret, key).ifPresent(shared -> {
            byte[] outward = Crypto.derive(shared, "to", key);
            Keyed fresh = new Keyed(
                    key,
                    now.plusMillis(Crypto.millisWithin(lookupInterval, outward, "first access")),
                    new Outbox(outward),
                    new Inbox(Crypto.derive(shared, "to", Crypto.publicKey(ownSecret)), now));
            history.replaceAll(line -> line.number() == RECEIVED
                    ? line
                    : new Line(
                            line.text(),
                            line.time(),
                            deliveryOf(line) == Mailbox.Delivery.DELIVERED
                                    ? DELIVERED_UNDER_AN_OLD_KEY
                                    : fresh.outbox().add(line.text())));
            keyed = fresh;
        });
    }

    void send(String text, Instant now) {
        history.add(new Line(text, now, keyed == null ? 0 : keyed.outbox().add(text)));
    }

    /** Returns whether the letter has been used up. */
    boolean read(Keyed under, DeadDrop drop, Letter letter, Instant now) {
        boolean heardBefore = under.inbox().hasHeard();
        under.inbox().read(drop, letter, now).forEach(text -> history.add(new Line(text, now, RECEIVED)));
        under.outbox().hear(letter);
        if (!heardBefore && under.inbox().hasHeard()) {
            under.outbox().rewind();
        }
        return !under.inbox().isEarly(letter);
    }

    Mailbox.Conversation view() {
        return new Mailbox.Conversation(
                address,
                status(),
                HexFormat.of().formatHex(hasNewKey() || keyed == null ? newKey : keyed.key()),
                history.stream()
                        .map(line -> new Mailbox.Message(line.text(), line.time(), deliveryOf(line)))
                        .toList());
    }

    private Mailbox.Status status() {
        if (keyed == null) {
            return lookedUp.equals(Instant.EPOCH) ? Mailbox.Status.SEARCHING : Mailbox.Status.NOT_FOUND;
        }
        return hasNewKey()
                ? Mailbox.Status.KEY_CHANGED
                : keyed.inbox().hasHeard() ? Mailbox.Status.CONNECTED : Mailbox.Status.INVITED;
    }

    private Mailbox.Delivery deliveryOf(Line line) {
        if (line.number() == RECEIVED) {
            return Mailbox.Delivery.RECEIVED;
        }
        return keyed == null ? Mailbox.Delivery.WAITING : keyed.outbox().deliveryOf(line.number());
    }
}
