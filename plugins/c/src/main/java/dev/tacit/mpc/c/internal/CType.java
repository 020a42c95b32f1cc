package dev.tacit.mpc.c.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of C, laid out as on x86-64. */
sealed interface CType {
    int MAX_BYTES = 1 << 24;

    /** Returns the size in bytes. */
    int size();

    default int alignment() {
        return size();
    }

    /** Returns whether a value is one number or pointer. */
    default boolean isScalar() {
        return this instanceof Int || this instanceof Real || this instanceof Address;
    }

    /** An integer type. */
    record Int(int width, boolean signed, boolean isBool) implements CType {
        static Int of(int width, boolean signed) {
            return new Int(width, signed, false);
        }

        @Override
        public int size() {
            return width / Byte.SIZE;
        }
    }

    /** A float or a double. */
    record Real(int width) implements CType {
        @Override
        public int size() {
            return width / Byte.SIZE;
        }
    }

    /** A pointer type. */
    record Address(CType target) implements CType {
        @Override
        public int size() {
            return Long.BYTES;
        }

        int stride() {
            return target.equals(Basic.VOID) ? 1 : target.size();
        }
    }

    /** An array, whose length is negative until an initializer tells it. */
    record Array(CType element, int length) implements CType {
        @Override
        public int size() {
            Refusal.unless(length >= 0, "the array needs a length");
            return checkSize((long) length * element.size());
        }

        @Override
        public int alignment() {
            return element.alignment();
        }
    }

    /** A type that can be named and pointed to, but has no values here. */
    record Opaque(String name) implements CType {
        @Override
        public int size() {
            throw new Refusal("a value of type " + name + " is not supported");
        }
    }

    /** A member of a struct, with an empty name if it is anonymous. */
    record Field(String name, CType type, int offset) {}

    /** A struct or a union, which is incomplete until its members are defined. */
    final class Struct implements CType {
        final boolean isUnion;
        final List<Field> fields = new ArrayList<>();
        boolean complete;
        private int end;
        private int alignment = 1;

        Struct(boolean isUnion) {
            this.isUnion = isUnion;
        }

        void add(String name, CType type) {
            int offset = isUnion ? 0 : roundUp(end, type.alignment());
            fields.add(new Field(name, type, offset));
            end = Math.max(end, checkSize((long) offset + type.size()));
            alignment = Math.max(alignment, type.alignment());
        }

        @Nullable
        Field find(String name) {
            for (Field field : fields) {
                if (field.name.equals(name)) {
                    return field;
                }
                Field inner = field.name.isEmpty() && field.type instanceof Struct nested ? nested.find(name) : null;
                if (inner != null) {
                    return new Field(name, inner.type, field.offset + inner.offset);
                }
            }
            return null;
        }

        @Override
        public int size() {
            Refusal.unless(complete, "the struct is not defined yet");
            return roundUp(end, alignment);
        }

        @Override
        public int alignment() {
            return alignment;
        }
    }

    private static int roundUp(int size, int multiple) {
        return (size + multiple - 1) / multiple * multiple;
    }

    private static int checkSize(long bytes) {
        Refusal.unless(bytes <= MAX_BYTES, "the object is over the limit of 16 MiB");
        return (int) bytes;
    }
}
