package dev.tacit.mpc.onionpir.internal;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What goes into a private drop, before it is padded and sealed.
 *
 * @param acknowledged how many messages its writer has received
 * @param answered the generation of the reader's key whose renewal {@code answer} completes, or -1
 * @param proposal a fresh public key with which the writer wants to renew its own key, or zeros
 * @param first the number of the first text
 */
record Letter(int acknowledged, int answered, byte[] answer, byte[] proposal, int first, List<String> texts) {
    private static final int PLAIN_BYTES = Wire.LETTER_BYTES - Crypto.SEAL_OVERHEAD;
    private static final int HEADER = 4 * Integer.BYTES + 2 * Crypto.KEY;

    /** The longest text, in UTF-8. */
    static final int MAX_TEXT_BYTES = PLAIN_BYTES - HEADER - Character.BYTES;

    /** Returns as many of the first texts as fit. */
    static List<String> fitting(List<String> texts) {
        int count = 0;
        for (int room = PLAIN_BYTES - HEADER; count < texts.size(); count++) {
            room -= Character.BYTES + Wire.bytes(texts.get(count)).length;
            if (room < 0) {
                break;
            }
        }
        return List.copyOf(texts.subList(0, count));
    }

    /** Returns nothing for what the key's holder did not write, or wrote wrongly. */
    static Optional<Letter> open(DeadDrop drop, byte[] sealed) {
        try {
            return Crypto.open(drop.key(), drop.id(), sealed)
                    .map(ByteBuffer::wrap)
                    .map(in -> new Letter(
                            in.getInt(),
                            in.getInt(),
                            next(in, Crypto.KEY),
                            next(in, Crypto.KEY),
                            in.getInt(),
                            IntStream.range(0, in.getInt())
                                    .limit(PLAIN_BYTES)
                                    .mapToObj(i -> Wire.text(next(in, in.getChar())))
                                    .toList()));
        } catch (BufferUnderflowException garbled) {
            return Optional.empty();
        }
    }

    byte[] seal(DeadDrop drop) {
        ByteBuffer out = ByteBuffer.allocate(PLAIN_BYTES)
                .putInt(acknowledged)
                .putInt(answered)
                .put(answer)
                .put(proposal)
                .putInt(first)
                .putInt(texts.size());
        texts.stream()
                .map(Wire::bytes)
                .forEach(text -> out.putChar((char) text.length).put(text));
        return Crypto.seal(drop.key(), drop.id(), out.array());
    }

    private static byte[] next(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }
}
