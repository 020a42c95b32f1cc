package dev.tacit.mpc.pir;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;

/** Cuts files into blocks and deals those out to the chunks, which stay drafts until they are named. */
final class ChunkWriter implements AutoCloseable {
    private final Layout layout;
    private final Path directory;
    private final LongConsumer progress;
    private final List<Path> drafts = new ArrayList<>();
    private final List<FileChannel> chunks = new ArrayList<>();
    private final ByteArrayOutputStream hashes = new ByteArrayOutputStream();
    private final ByteBuffer block;
    private long bytes;
    private int blocks;

    ChunkWriter(Layout layout, Path directory, LongConsumer progress) {
        this.layout = layout;
        this.directory = directory;
        this.progress = progress;
        this.block = ByteBuffer.allocate(layout.blockBytes());
    }

    Manifest.Entry append(String name, Path file) throws IOException {
        long offset = bytes;
        try (HashingInputStream in = new HashingInputStream(Hashing.sha256(), Files.newInputStream(file))) {
            for (int count; (count = in.readNBytes(block.array(), block.position(), block.remaining())) > 0; ) {
                bytes += count;
                progress.accept(count);
                if (!block.position(block.position() + count).hasRemaining()) {
                    flush();
                }
            }
            return new Manifest.Entry(name, offset, bytes - offset, in.hash().toString());
        }
    }

    /** Fills up the chunks with zeros, and returns the hashes of all blocks. */
    byte[] finish() throws IOException {
        while (blocks < Manifest.rowsFor(layout, bytes) * layout.servers()) {
            Arrays.fill(block.array(), block.position(), block.capacity(), (byte) 0);
            flush();
        }
        for (FileChannel chunk : chunks) {
            chunk.force(true);
        }
        return hashes.toByteArray();
    }

    void name(Manifest manifest) throws IOException {
        for (int chunk = 0; chunk < drafts.size(); chunk++) {
            Files.move(drafts.get(chunk), directory.resolve(manifest.chunkFile(chunk)), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            chunks.get(chunk).close();
            Files.deleteIfExists(drafts.get(chunk));
        }
    }

    private void flush() throws IOException {
        if (blocks < layout.servers()) {
            drafts.add(directory.resolve(".tacit" + UUID.randomUUID() + ".part"));
            chunks.add(FileChannel.open(drafts.get(blocks), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        }
        hashes.writeBytes(Hashing.sha256().hashBytes(block.array()).asBytes());
        try {
            for (block.clear(); block.hasRemaining(); ) {
                chunks.get(blocks % layout.servers()).write(block);
            }
        } catch (IOException e) {
            throw new IOException(directory + ": " + e.getMessage(), e);
        }
        block.clear();
        blocks++;
    }
}
