package dev.tacit.mpc.spi;

import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;

/**
 * How private function evaluation hides a circuit's wiring, found through {@link ServiceLoader}. The garbler sends each
 * wire's keys encrypted. For every input of every gate, the circuit's owner returns one wire's keys under a fresh blind.
 * What it returns must be independent of which wire it took, even given the secret key.
 *
 * <p>Threads may share a scheme. Its two sides serve one run and one thread, and spread their work over the cores. They
 * refuse a peer's malformed bytes with an {@link IllegalArgumentException}.
 */
public interface WireEncryption extends Plugin {
    /** The most gates in a run, up to which a scheme's statistical security must be 40 bits in all. */
    int MAX_GATES = 1 << 22;

    /** Returns the length of a wire's key, blinded or not. It has about 128 bits of entropy, or more. */
    int keyBytes();

    /** Returns how many gates make one step of the pipeline. No call is for more wires, or more than twice as many blinds. */
    int gatesPerStep();

    /** Starts the garbler's side under a fresh secret key. */
    KeyHolder keyHolder();

    /** Starts the side of the circuit's owner. */
    Blinder<?> blinder(byte[] publicKey);

    /** The keys that stand for 0 and 1. */
    record Keys(byte[] zero, byte[] one) {
        /** Returns the key of a bit. */
        public byte[] of(boolean bit) {
            return bit ? one : zero;
        }
    }

    /** A wire's keys, and their encryption of at most 1 MiB. */
    record Wire(Keys keys, byte[] encrypted) {}

    /** The garbler's side. */
    interface KeyHolder {
        /** Returns what the peer needs for {@link WireEncryption#blinder}, at most 1 MiB. */
        byte[] publicKey();

        /** Returns so many fresh wires. */
        List<Wire> newWires(int count);

        /** Decrypts what {@link Blinds#hide} made of so many wires. */
        List<Keys> open(byte[] hidden, int count);
    }

    /**
     * The side of the circuit's owner.
     *
     * @param <W> an encrypted wire
     */
    interface Blinder<W> {
        /** Checks and decodes {@link Wire#encrypted}. Several threads may call it at once. */
        W read(byte[] encrypted);

        /** Draws and encrypts so many blinds, which needs no wire. */
        Blinds<W> newBlinds(int count);

        /** Returns what {@link KeyHolder#open} made of a key under one of {@link Blinds#values}. */
        byte[] blind(byte[] key, byte[] blind);
    }

    /**
     * Blinds for one use.
     *
     * @param <W> an encrypted wire
     * @param values each blind in the clear
     * @param hide takes a wire for each blind, and returns up to 1 MiB whose length depends only on their number
     */
    record Blinds<W>(List<byte[]> values, Function<List<W>, byte[]> hide) {}
}
