package dev.tacit.mpc.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;

/**
 * Something that writes to a directory and acknowledges it, as {@link KillDrill} and {@link FullDiskDrill} see it. It runs
 * in a JVM of its own, and needs a public constructor without parameters.
 */
public interface DrilledStore extends AutoCloseable {
    /** Starts from what a directory holds, which at first is nothing. */
    void open(Path directory) throws Exception;

    /** Makes a write that can be told by its number, and returns only if it was acknowledged. Numbers grow from 1. */
    void write(int number) throws Exception;

    /** Returns which of the writes up to a number it holds, and asserts that each is whole. */
    Collection<Integer> held(int attempted) throws Exception;

    /** Returns whether a write replaces the one before, so that only the last acknowledged one, or a later one, is due. */
    boolean replaces();

    /** Returns whether a write may end so when the disk is full. */
    default boolean isRefusal(Exception failure) {
        return failure instanceof IOException || failure instanceof UncheckedIOException;
    }

    @Override
    void close() throws IOException;
}
