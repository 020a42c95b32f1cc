package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/** What a key column is cast to, since Spark hashes and orders each width and collation in its own way. */
public enum KeyKind {
    NUMBER,
    TEXT;

    static KeyKind of(String column, DataType type) {
        checkArgument(
                type instanceof IntegralType || type instanceof StringType,
                "the key %s is of type %s; cast it to a whole number or to text",
                column,
                type.simpleString());
        return type instanceof StringType ? TEXT : NUMBER;
    }

    DataType sqlType() {
        return this == NUMBER ? DataTypes.LongType : DataTypes.StringType;
    }

    void write(Object key, ByteArrayDataOutput out) {
        if (this == NUMBER) {
            out.writeLong((Long) key);
        } else {
            byte[] text = ((String) key).getBytes(StandardCharsets.UTF_8);
            out.writeInt(text.length);
            out.write(text);
        }
    }

    Object read(ByteArrayDataInput in) {
        if (this == NUMBER) {
            return in.readLong();
        }
        byte[] text = new byte[in.readInt()];
        in.readFully(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}
