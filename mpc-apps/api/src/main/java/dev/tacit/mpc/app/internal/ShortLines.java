package dev.tacit.mpc.app.internal;

import java.io.IOException;
import java.io.InputStream;

/** Passes bytes on until a line is too long, which a reader of whole lines would follow until the memory is full. */
public final class ShortLines extends InputStream {
    private final InputStream in;
    private final int maxMebibytes;
    private long length;

    /** Takes over closing the stream. */
    public ShortLines(InputStream in, int maxMebibytes) {
        this.in = in;
        this.maxMebibytes = maxMebibytes;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** Looks only at the last line of what it reads, since readers take far less than the limit at a time. */
    @Override
    public int read(byte[] bytes, int offset, int wanted) throws IOException {
        int count = in.read(bytes, offset, wanted);
        int start = Math.max(0, count);
        while (start > 0 && bytes[offset + start - 1] != '\n' && bytes[offset + start - 1] != '\r') {
            start--;
        }
        length = (start == 0 ? length : 0) + Math.max(0, count) - start;
        if (length > (long) maxMebibytes << 20) {
            throw new IOException("a line is over the limit of " + maxMebibytes + " MiB");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
