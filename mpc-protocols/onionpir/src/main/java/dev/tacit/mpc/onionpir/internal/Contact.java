package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import dev.tacit.mpc.spi.Mailbox;
import java.io.DataInput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Someone whom the user has added: the key that was trusted, the two halves of the conversation, and its history. */
final class Contact {
    private static final int RECEIVED = -2;
    private static final int DELIVERED_UNDER_AN_OLD_KEY = -1;
    private static final byte[] NONE = {};

    /** A message, with its number if it is the user's own. */
    private record Line(String text, Instant time, int number) {}

    /** What follows from one key of the contact. */
    record Keyed(byte[] key, Outbox outbox, Inbox inbox) {}

    final String address;
    Instant lookedUp = Instant.EPOCH;
    Instant nextInvitation;

    private final List<Line> history;
    /** Ends with the current one. A key can come back, and its owner is then where the conversation left off. */
    private final List<Keyed> trusted;

    private byte[] newKey = NONE;

    Contact(String address, Instant nextInvitation) {
        this.address = address;
        this.nextInvitation = nextInvitation;
        this.history = new ArrayList<>();
        this.trusted = new ArrayList<>();
    }

    Contact(DataInput in) throws IOException {
        this.address = in.readUTF();
        this.lookedUp = Stored.time(in);
        this.nextInvitation = Stored.time(in);
        this.history = Stored.list(in, each -> new Line(each.readUTF(), Stored.time(each), each.readInt()));
        this.newKey = Stored.bytes(in);
        this.trusted = Stored.list(in, each -> new Keyed(Stored.bytes(each), new Outbox(each), new Inbox(each)));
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
        Stored.write(trusted, out, (keyed, each) -> {
            Stored.write(keyed.key(), each);
            keyed.outbox().write(each);
            keyed.inbox().write(each);
        });
    }

    Optional<Keyed> keyed() {
        return trusted.isEmpty() ? Optional.empty() : Optional.of(trusted.get(trusted.size() - 1));
    }

    boolean hasNewKey() {
        return newKey.length > 0;
    }

    /** Trusts the first key that the directory shows, and holds back any other. */
    void found(byte[] key, byte[] ownSecret, Instant now) {
        newKey = Arrays.equals(trustedKey(), key) ? NONE : key;
        if (trusted.isEmpty()) {
            trust(ownSecret, now);
        }
    }

    /** Moves what is undelivered over to the new key. */
    void trust(byte[] ownSecret, Instant now) {
        checkArgument(hasNewKey(), "the key of %s has not changed", address);
        byte[] key = newKey;
        newKey = NONE;
        Crypto.agree(ownSecret, key).ifPresent(shared -> {
            Keyed next = trusted.stream()
                    .filter(former -> Arrays.equals(former.key(), key))
                    .findAny()
                    .orElseGet(() -> new Keyed(
                            key,
                            new Outbox(Crypto.derive(shared, "to", key)),
                            new Inbox(Crypto.derive(shared, "to", Crypto.publicKey(ownSecret)), now)));
            history.replaceAll(line -> line.number() == RECEIVED
                    ? line
                    : new Line(
                            line.text(),
                            line.time(),
                            deliveryOf(line) == Mailbox.Delivery.DELIVERED
                                    ? DELIVERED_UNDER_AN_OLD_KEY
                                    : next.outbox().add(line.text())));
            keyed().ifPresent(former -> former.outbox().withdraw());
            trusted.remove(next);
            trusted.add(next);
        });
    }

    void send(String text, Instant now) {
        history.add(new Line(
                text, now, keyed().map(keyed -> keyed.outbox().add(text)).orElse(0)));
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
                HexFormat.of().formatHex(hasNewKey() ? newKey : trustedKey()),
                history.stream()
                        .map(line -> new Mailbox.Message(line.text(), line.time(), deliveryOf(line)))
                        .toList());
    }

    private byte[] trustedKey() {
        return keyed().map(Keyed::key).orElse(NONE);
    }

    private Mailbox.Status status() {
        if (trusted.isEmpty()) {
            return lookedUp.equals(Instant.EPOCH) ? Mailbox.Status.SEARCHING : Mailbox.Status.NOT_FOUND;
        }
        return hasNewKey()
                ? Mailbox.Status.KEY_CHANGED
                : trusted.get(trusted.size() - 1).inbox().hasHeard()
                        ? Mailbox.Status.CONNECTED
                        : Mailbox.Status.INVITED;
    }

    private Mailbox.Delivery deliveryOf(Line line) {
        if (line.number() == RECEIVED) {
            return Mailbox.Delivery.RECEIVED;
        }
        return keyed().map(keyed -> keyed.outbox().deliveryOf(line.number())).orElse(Mailbox.Delivery.WAITING);
    }
}
