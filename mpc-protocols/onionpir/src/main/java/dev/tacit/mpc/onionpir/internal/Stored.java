package dev.tacit.mpc.onionpir.internal;

import com.google.common.io.ByteArrayDataOutput;
import java.io.DataInput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Reads and writes the lists and byte strings of a client's file. */
final class Stored {
    // Far more than any key or token has.
    private static final int MAX_BYTES = 1 << 16;

    /** Reads one element. */
    interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    /** Writes one element. */
    interface Writer<T> {
        void write(T element, ByteArrayDataOutput out);
    }

    private Stored() {}

    static void write(byte[] bytes, ByteArrayDataOutput out) {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] bytes(DataInput in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_BYTES) {
            throw new IOException("a field is too long");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    static <T> void write(Collection<T> elements, ByteArrayDataOutput out, Writer<T> writer) {
        out.writeInt(elements.size());
        elements.forEach(element -> writer.write(element, out));
    }

    static <T> List<T> list(DataInput in, Reader<T> reader) throws IOException {
        List<T> elements = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            elements.add(reader.read(in));
        }
        return elements;
    }

    static void writeTexts(Collection<String> texts, ByteArrayDataOutput out) {
        write(texts, out, (text, each) -> each.writeUTF(text));
    }

    static Instant time(DataInput in) throws IOException {
        return Instant.ofEpochMilli(in.readLong());
    }
}
