package dev.tacit.mpc.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Pooled off-heap bytes that the kernel computes on and a link sends without a copy. Numbers are little-endian.
 *
 * <p>Whoever allocates or receives a buffer closes it or hands it on. A slice is a view that lives as long as the
 * buffer it was cut from; closing one does nothing. One thread at a time may write to a buffer.
 */
public final class Buffer implements AutoCloseable {
    /** The buffer of no bytes. */
    public static final Buffer EMPTY = new Buffer(new Slab(0), 0, 0, false);

    private static final byte[] ZEROS = new byte[8192];

    private final Slab slab;
    private final ByteBuffer bytes;
    private final int start;
    private final int length;
    private final boolean owner;
    private boolean closed;

    private Buffer(Slab slab, int start, int length, boolean owner) {
        this.slab = slab;
        this.bytes = slab.bytes();
        this.start = start;
        this.length = length;
        this.owner = owner;
    }

    /** Returns a buffer of zeros. */
    public static Buffer allocate(int length) {
        Buffer buffer = allocateDirty(length);
        buffer.clear();
        return buffer;
    }

    /** Returns a buffer that may hold an earlier user's secrets: overwrite all of it before any of it is sent. */
    public static Buffer allocateDirty(int length) {
        return length == 0 ? EMPTY : new Buffer(SlabPool.take(length), 0, length, true);
    }

    /** Returns a buffer with the given contents. */
    public static Buffer copyOf(byte[] contents) {
        Buffer buffer = allocateDirty(contents.length);
        buffer.write(0, contents, 0, contents.length);
        return buffer;
    }

    /** Returns a view of a part of a file, which the kernel may only read. It lasts until the collector frees it. */
    public static Buffer map(FileChannel file, long position, int length) throws IOException {
        return new Buffer(new Slab(file.map(FileChannel.MapMode.READ_ONLY, position, length)), 0, length, false);
    }

    /** Returns how many buffers of this JVM are allocated and not yet closed, for finding leaks. */
    public static long inUse() {
        return SlabPool.inUse();
    }

    /** Returns the size in bytes. */
    public int length() {
        return length;
    }

    /** Returns a view of a part of this buffer. */
    public Buffer slice(int offset, int count) {
        return new Buffer(slab, at(offset, count), count, false);
    }

    /** Returns a view from an offset to the end. */
    public Buffer from(int offset) {
        return slice(offset, length - offset);
    }

    /** Returns this buffer once a writer has filled it, and closes it if the writer fails. */
    public Buffer filledBy(Consumer<Buffer> writer) {
        try {
            writer.accept(this);
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns a buffer with these bytes that outlives this one, which must then only be closed. */
    public Buffer keep() {
        if (!owner) {
            return allocateDirty(length).filledBy(copy -> copy.write(0, this));
        }
        Buffer heir = new Buffer(slab, at(0, length), length, true);
        closed = true;
        return heir;
    }

    /** Returns the byte at an offset. */
    public byte getByte(int offset) {
        return bytes.get(at(offset, 1));
    }

    /** Sets the byte at an offset. */
    public void putByte(int offset, byte value) {
        bytes.put(at(offset, 1), value);
    }

    /** Returns bit {@code index % 8} of byte {@code index / 8}, as 0 or 1. */
    public int getBit(int index) {
        return getByte(index >> 3) >> (index & 7) & 1;
    }

    /** Returns the eight bytes at an offset. */
    public long getLong(int offset) {
        return bytes.getLong(at(offset, Long.BYTES));
    }

    /** Sets the eight bytes at an offset. */
    public void putLong(int offset, long value) {
        bytes.putLong(at(offset, Long.BYTES), value);
    }

    /** Sets so many runs of eight bytes, from an offset on. */
    public void fill(int offset, int words, long value) {
        int first = at(offset, Math.multiplyExact(words, Long.BYTES));
        for (int i = 0; i < words; i++) {
            bytes.putLong(first + i * Long.BYTES, value);
        }
    }

    /** Copies bytes from an offset into an array. */
    public void read(int offset, byte[] target, int targetOffset, int count) {
        bytes.get(at(offset, count), target, targetOffset, count);
    }

    /** Copies bytes from an array to an offset. */
    public void write(int offset, byte[] source, int sourceOffset, int count) {
        bytes.put(at(offset, count), source, sourceOffset, count);
    }

    /** Copies bytes from another buffer, or from another part of this one, to an offset. */
    public void write(int offset, Buffer source, int sourceOffset, int count) {
        bytes.put(at(offset, count), source.bytes, source.at(sourceOffset, count), count);
    }

    /** Copies all of another buffer to an offset. */
    public void write(int offset, Buffer source) {
        write(offset, source, 0, source.length);
    }

    /** Sets every byte to zero. */
    public void clear() {
        for (int done = 0; done < length; done += ZEROS.length) {
            write(done, ZEROS, 0, Math.min(ZEROS.length, length - done));
        }
    }

    /** Returns a copy of the contents. */
    public byte[] toByteArray() {
        byte[] copy = new byte[length];
        read(0, copy, 0, length);
        return copy;
    }

    /** Returns a view of the same memory, valid until this buffer is closed. */
    public ByteBuffer asByteBuffer() {
        return bytes.slice(at(0, 0), length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the memory to the pool. Closing twice is harmless, and any other use is then refused. */
    @Override
    public void close() {
        if (owner && !closed) {
            closed = true;
            SlabPool.give(slab);
        }
    }

    long address() {
        return slab.address() + at(0, 0);
    }

    private int at(int offset, int count) {
        if (closed) {
            throw new IllegalStateException("the buffer is closed, and its memory may be another user's");
        }
        return start + Objects.checkFromIndexSize(offset, count, length);
    }
}
