package dev.tacit.mpc.onionpir.internal;

import com.google.common.collect.Comparators;
import com.google.common.io.ByteArrayDataOutput;
import dev.tacit.mpc.spi.Mailbox;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The writing half of a conversation. Message 0 is an empty greeting. Every letter with messages proposes to renew the key, and
 * the key changes once the reader has answered.
 */
final class Outbox {
    private static final Duration LONGEST_PATIENCE = Duration.ofDays(1);

    private final List<String> unacknowledged;
    private byte[] key;
    private int generation;
    private byte[] proposal;
    private int acknowledged;
    private int stored;

    // After a restart, all that is unacknowledged is simply written again.
    private int next;
    private int retransmissions;
    private Instant lastWrite = Instant.EPOCH;

    Outbox(byte[] key) {
        this.unacknowledged = new ArrayList<>(List.of(""));
        this.key = key;
        this.proposal = Crypto.random(Crypto.KEY);
    }

    Outbox(DataInput in) throws IOException {
        this.unacknowledged = Stored.list(in, DataInput::readUTF);
        this.key = Stored.bytes(in);
        this.generation = in.readInt();
        this.proposal = Stored.bytes(in);
        this.acknowledged = in.readInt();
        this.stored = in.readInt();
        this.next = acknowledged;
    }

    void write(ByteArrayDataOutput out) {
        Stored.writeTexts(unacknowledged, out);
        Stored.write(key, out);
        out.writeInt(generation);
        Stored.write(proposal, out);
        out.writeInt(acknowledged);
        out.writeInt(stored);
    }

    byte[] key() {
        return key;
    }

    /** Returns the message's number. */
    int add(String text) {
        unacknowledged.add(text);
        return acknowledged + unacknowledged.size() - 1;
    }

    Mailbox.Delivery deliveryOf(int number) {
        return number < acknowledged
                ? Mailbox.Delivery.DELIVERED
                : number < stored ? Mailbox.Delivery.SENT : Mailbox.Delivery.WAITING;
    }

    /** Until the reader has been heard from, nobody may be reading, so only the greeting goes out. */
    boolean hasWork(boolean heard, Instant now, Duration patience) {
        Duration wait = Comparators.min(LONGEST_PATIENCE, patience.multipliedBy(1L << Math.min(retransmissions, 20)));
        return next < end(heard) || acknowledged < end(heard) && Agenda.hasCome(lastWrite.plus(wait), wait, now);
    }

    /** Starts again at the first unacknowledged message if all fit, or if all have been written once. */
    Letter compose(boolean heard, Inbox inbox) {
        List<String> all = unacknowledged.subList(0, end(heard) - acknowledged);
        int first = next >= end(heard) || Letter.fitting(all).size() == all.size() ? acknowledged : next;
        List<String> texts = Letter.fitting(all.subList(first - acknowledged, all.size()));
        return inbox.letter(texts.isEmpty() ? new byte[Crypto.KEY] : Crypto.publicKey(proposal), first, texts);
    }

    void written(DeadDrop drop, Letter letter, Instant now) {
        int end = letter.first() + letter.texts().size();
        stored = Math.max(stored, end);
        if (Arrays.equals(drop.key(), key)) {
            retransmissions += end <= next && !letter.texts().isEmpty() ? 1 : 0;
            next = Math.max(acknowledged, end);
            lastWrite = now;
        }
    }

    /** Writes everything again soon, since the reader has just turned up. */
    void rewind() {
        next = acknowledged;
        retransmissions = 0;
    }

    /** Empties the unacknowledged messages, which keep their numbers. */
    void withdraw() {
        Collections.fill(unacknowledged, "");
        rewind();
    }

    void hear(Letter letter) {
        if (letter.acknowledged() > acknowledged && letter.acknowledged() - acknowledged <= unacknowledged.size()) {
            unacknowledged.subList(0, letter.acknowledged() - acknowledged).clear();
            acknowledged = letter.acknowledged();
            next = Math.max(next, acknowledged);
            retransmissions = 0;
        }
        if (letter.answered() == generation) {
            Crypto.agree(proposal, letter.answer()).ifPresent(shared -> {
                key = Crypto.derive(key, "renew", shared);
                generation++;
                proposal = Crypto.random(Crypto.KEY);
                // The reader forgets the old key's drops as soon as it sees the new one in use.
                rewind();
            });
        }
    }

    private int end(boolean heard) {
        return Math.max(acknowledged, heard ? acknowledged + unacknowledged.size() : 1);
    }
}
