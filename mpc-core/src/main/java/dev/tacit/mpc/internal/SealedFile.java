package dev.tacit.mpc.internal;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteStreams;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The envelope of stored secrets: eight bytes that name the format, a 4-byte version, the body, and the SHA-256 of all
 * that. The file appears whole or not at all, and only its owner can read it.
 *
 * @param magic eight ASCII characters
 * @param what the format's name in errors
 */
public record SealedFile(String magic, int version, String what) {
    private static final int HEADER = 12;
    private static final int CHECKSUM = 32;

    /** Writes the body of a file. */
    public interface Body {
        void writeTo(DataOutputStream out) throws IOException;
    }

    public void write(Path file, Body body) throws IOException {
        WholeFile.writePrivate(file, out -> {
            HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), out);
            DataOutputStream data = new DataOutputStream(hashed);
            data.writeBytes(magic);
            data.writeInt(version);
            body.writeTo(data);
            out.write(hashed.hash().asBytes());
        });
    }

    /** Checks a whole file, and returns its body. The stream stays readable if the file is deleted. */
    public DataInputStream open(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file);
        try {
            long bodyBytes = channel.size() - HEADER - CHECKSUM;
            InputStream in = Channels.newInputStream(channel);
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER));
            if (header.limit() < HEADER || !new String(header.array(), 0, 8, StandardCharsets.US_ASCII).equals(magic)) {
                throw new IOException(file + ": not a file of " + what);
            }
            if (header.getInt(8) != version) {
                throw new IOException(
                        file + ": has format version " + header.getInt(8) + ", which this release does not know");
            }
            HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), OutputStream.nullOutputStream());
            hashed.write(header.array());
            ByteStreams.limit(in, Math.max(0, bodyBytes)).transferTo(hashed);
            if (!Arrays.equals(hashed.hash().asBytes(), in.readNBytes(CHECKSUM))) {
                throw new IOException(file + ": is damaged, its checksum does not match");
            }
            channel.position(HEADER);
            return new DataInputStream(new BufferedInputStream(ByteStreams.limit(in, bodyBytes), 1 << 16));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
