package dev.tacit.mpc.spi;

import java.time.Instant;
import java.util.List;

/**
 * One user of a {@link Messaging}, known by an e-mail address. What a method has accepted is on disk when it returns. Wrong
 * input and a server's refusal are an {@link IllegalArgumentException}. Threads may share it.
 */
public interface Mailbox extends AutoCloseable {
    /** How far registration has come. */
    enum Stage {
        NEW,
        AWAITING_CODE,
        /** The directory does not show this user yet. */
        REGISTERED,
        LISTED,
        /** The directory shows another key for this user, or none: someone may be posing as this user. */
        KEY_SWAPPED
    }

    /** How a contact stands. */
    enum Status {
        SEARCHING,
        NOT_FOUND,
        INVITED,
        CONNECTED,
        /** The directory shows a new key. Nothing is sent until that is {@linkplain #trust trusted}. */
        KEY_CHANGED
    }

    /** Where a message is. */
    enum Delivery {
        WAITING,
        SENT,
        DELIVERED,
        RECEIVED
    }

    /** A message, with the time at which this user wrote or got it. */
    record Message(String text, Instant time, Delivery delivery) {
        @Override
        public String toString() {
            return "a message that is " + delivery;
        }
    }

    /** A contact, with its public key in hexadecimal or empty. */
    record Conversation(String address, Status status, String key, List<Message> messages) {
        @Override
        public String toString() {
            return "a conversation that is " + status;
        }
    }

    /**
     * All that a user is shown.
     *
     * @param requests the addresses that have asked to talk
     * @param problems what currently keeps the background work from succeeding
     */
    record View(
            Stage stage,
            String address,
            String key,
            List<String> requests,
            List<Conversation> conversations,
            List<String> problems) {
        @Override
        public String toString() {
            return stage + " with " + conversations + " and the problems " + problems;
        }
    }

    /** Has a code sent to an address. */
    void register(String address);

    /** Proves the address with its code. */
    void confirm(String code);

    /** Adds a contact, which also accepts its request. */
    void add(String address);

    /** Forgets a request, and ignores further ones from that address until it is added. */
    void decline(String address);

    /** Goes on with a contact under its new key. */
    void trust(String address);

    /** Accepts a message for delivery. */
    void send(String address, String text);

    /** Returns the state as it is now. */
    View view();

    @Override
    void close();
}
