package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.psi.ContactForm;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What clients are told about a version of the users.
 *
 * @param tables of all users, and of those that this version added
 * @param previous the start of the id of the version that it was made from, or 0
 */
public record Shape(ContactForm form, Cells cells, List<Table> tables, long previous) {
    public static final int BYTES = 2 + Long.BYTES + 2 * (BLOCK + Integer.BYTES);

    private static final List<ContactForm> FORMS =
            List.of(ContactForm.TWO, ContactForm.THREE, ContactForm.FOUR, ContactForm.OPRF);

    /** The cuckoo key and the PIR blocks of a table. */
    public record Table(byte[] key, int rows) {
        public Table {
            checkArgument(rows >= CuckooHash.WAYS, "a table is too small");
        }

        public CuckooHash hash(Kernel kernel) {
            return new CuckooHash(kernel, key, rows);
        }
    }

    public static Shape decode(ByteBuffer in) {
        int form = in.get();
        checkArgument(form >= 0 && form < FORMS.size(), "the form is unknown");
        Cells cells = new Cells(Byte.toUnsignedInt(in.get()));
        List<Table> tables = new ArrayList<>();
        while (tables.size() < 2) {
            byte[] key = new byte[BLOCK];
            tables.add(new Table(key, in.get(key).getInt()));
        }
        return new Shape(FORMS.get(form), cells, List.copyOf(tables), in.getLong());
    }

    public byte[] encode() {
        ByteBuffer out =
                ByteBuffer.allocate(BYTES).put((byte) FORMS.indexOf(form)).put((byte) cells.valueBytes());
        tables.forEach(table -> out.put(table.key()).putInt(table.rows()));
        return out.putLong(previous).array();
    }
}
