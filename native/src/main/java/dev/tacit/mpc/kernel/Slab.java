package dev.tacit.mpc.kernel;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Off-heap memory aligned to a cache line. Only the garbage collector frees it, so no view can dangle. */
final class Slab {
    private static final int ALIGNMENT = 64;
    static final int MAX_BYTES = Integer.MAX_VALUE - 4 * ALIGNMENT;

    private final ByteBuffer bytes;
    private final int capacity;
    private volatile long address;

    Slab(int capacity) {
        this.capacity = capacity;
        this.bytes = ByteBuffer.allocateDirect(capacity + 2 * ALIGNMENT)
                .alignedSlice(ALIGNMENT)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Stands for direct memory that something else allocated. */
    Slab(ByteBuffer direct) {
        this.capacity = direct.remaining();
        this.bytes = direct.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    ByteBuffer bytes() {
        return bytes;
    }

    int capacity() {
        return capacity;
    }

    /** Looked up on first use, because JNA may be unable to load where the Java kernel runs. */
    long address() {
        long known = address;
        if (known == 0) {
            known = Pointer.nativeValue(Native.getDirectBufferPointer(bytes));
            address = known;
        }
        return known;
    }
}
