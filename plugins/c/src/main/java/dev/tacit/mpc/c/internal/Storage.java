package dev.tacit.mpc.c.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object of the program, as cells for its scalars. A cell that was never written holds zero. */
final class Storage {
    /** What the null pointer points into. */
    static final Storage NOWHERE = new Storage(new CType.Array(Basic.CHAR, 0), 0);

    /** Counts objects in the order of their making. */
    final int serial;
    /** By the offset of each cell's first byte. */
    final @Nullable Datum[] cells;
    /** The bytes of the cell that starts at each offset, or 0. */
    final byte[] sizes;
    /** Whether it outlives every block. */
    boolean permanent;

    Storage(CType type, int serial) {
        this.serial = serial;
        this.cells = new Datum[type.size()];
        this.sizes = new byte[type.size()];
        lay(type, 0);
    }

    private void lay(CType type, int offset) {
        if (type instanceof CType.Array array) {
            for (int i = 0, size = array.element().size(); i < array.length(); i++) {
                lay(array.element(), offset + i * size);
            }
        } else if (type instanceof CType.Struct struct) {
            // Padding is bytes, and so is whatever the largest member of a union leaves.
            Arrays.fill(sizes, offset, offset + struct.size(), (byte) 1);
            List<CType.Field> fields = struct.isUnion
                    ? struct.fields.stream()
                            .max(Comparator.comparingInt(field -> field.type().size()))
                            .stream()
                            .toList()
                    : struct.fields;
            fields.forEach(field -> lay(field.type(), offset + field.offset()));
        } else {
            Arrays.fill(sizes, offset, offset + type.size(), (byte) 0);
            sizes[offset] = (byte) type.size();
        }
    }
}
