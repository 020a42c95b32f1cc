package dev.tacit.mpc.onionpir.internal;

import com.google.common.io.ByteArrayDataOutput;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The reading half of a conversation. It takes messages only in order, so none shows twice. While a renewal is under way it
 * reads under the old key and the new one.
 */
final class Inbox {
    /** A key, the first of its days that has not been read to its end, and how far that and later days have been read. */
    private static final class Keyed {
        final byte[] key;
        final SortedMap<Long, Long> positions = new TreeMap<>();
        long day;

        Keyed(byte[] key, long day) {
            this.key = key;
            this.day = day;
        }

        Keyed(DataInput in) throws IOException {
            this(Stored.bytes(in), in.readLong());
            Stored.list(in, each -> Map.entry(each.readLong(), each.readLong()))
                    .forEach(entry -> positions.put(entry.getKey(), entry.getValue()));
        }

        void write(ByteArrayDataOutput out) {
            Stored.write(key, out);
            out.writeLong(day);
            Stored.write(positions.entrySet(), out, (entry, each) -> {
                each.writeLong(entry.getKey());
                each.writeLong(entry.getValue());
            });
        }
    }

    private final List<Keyed> keys;
    private int generation;
    private byte[] answer = new byte[Crypto.KEY];
    private int received;
    /** How many letters have called for an acknowledgement, and how many have had one. */
    private int owed;

    private int paid;

    Inbox(byte[] key, Instant now) {
        this.keys = new ArrayList<>(List.of(new Keyed(key, DeadDrop.firstOpen(key, now.minus(Duration.ofDays(1))))));
    }

    Inbox(DataInput in) throws IOException {
        this.keys = Stored.list(in, Keyed::new);
        this.generation = in.readInt();
        this.answer = Stored.bytes(in);
        this.received = in.readInt();
        this.owed = in.readInt();
    }

    void write(ByteArrayDataOutput out) {
        Stored.write(keys, out, Keyed::write);
        out.writeInt(generation);
        Stored.write(answer, out);
        out.writeInt(received);
        out.writeInt(owed - paid);
    }

    boolean hasHeard() {
        return received > 0;
    }

    int owed() {
        return owed;
    }

    boolean owes() {
        return owed > paid;
    }

    void paid(int count) {
        paid = count;
    }

    /** Of the past days of a key only the oldest is read, so that they are read in order. */
    Stream<DeadDrop> drops(Instant now) {
        return keys.stream().flatMap(keyed -> {
            // A clock that ran ahead has closed days that were yet to come.
            keyed.day = Math.min(keyed.day, DeadDrop.firstOpen(keyed.key, now));
            List<DeadDrop> all = DeadDrop.since(keyed.key, keyed.day, now).toList();
            return IntStream.range(0, all.size())
                    .filter(i -> i == 0 || all.get(i).day() >= DeadDrop.firstOpen(keyed.key, now))
                    .mapToObj(all::get);
        });
    }

    /** Where reading goes on. Reading a letter again would call for another acknowledgement. */
    long position(DeadDrop drop) {
        return keyOf(drop).map(keyed -> keyed.positions.get(drop.day())).orElse(0L);
    }

    void advance(DeadDrop drop, long position) {
        keyOf(drop).ifPresent(keyed -> keyed.positions.put(drop.day(), position));
    }

    /** Notes that a drop to which nobody writes any more has been read. */
    void finish(DeadDrop drop) {
        keyOf(drop).ifPresent(keyed -> {
            keyed.day = drop.day() + 1;
            keyed.positions.headMap(keyed.day).clear();
        });
    }

    Letter letter(byte[] proposal, int first, List<String> texts) {
        return new Letter(received, keys.size() > 1 ? generation : -1, answer, proposal, first, texts);
    }

    /** Whether a letter comes after a gap, and has to wait for the one before. */
    boolean isEarly(Letter letter) {
        return letter.first() > received;
    }

    /** Returns the messages that are new. */
    List<String> read(DeadDrop drop, Letter letter, Instant now) {
        if (keys.size() > 1 && Arrays.equals(keys.get(1).key, drop.key())) {
            keys.remove(0);
            generation++;
        }
        if (letter.texts().isEmpty() || letter.first() < 0 || isEarly(letter)) {
            return List.of();
        }
        owed++;
        if (keys.size() == 1 && Arrays.equals(keys.get(0).key, drop.key())) {
            byte[] secret = Crypto.random(Crypto.KEY);
            Crypto.agree(secret, letter.proposal()).ifPresent(shared -> {
                byte[] renewed = Crypto.derive(drop.key(), "renew", shared);
                keys.add(new Keyed(renewed, DeadDrop.firstOpen(renewed, now.minus(Duration.ofDays(1)))));
                answer = Crypto.publicKey(secret);
            });
        }
        List<String> fresh =
                letter.texts().stream().skip((long) received - letter.first()).toList();
        received += fresh.size();
        return fresh.stream().filter(text -> !text.isEmpty()).toList();
    }

    private Optional<Keyed> keyOf(DeadDrop drop) {
        return keys.stream()
                .filter(keyed -> Arrays.equals(keyed.key, drop.key()))
                .findAny();
    }
}
