package dev.tacit.mpc.spi;

/** The dimensions of a product of a {@code rows} by {@code inner} and an {@code inner} by {@code columns} matrix. Immutable. */
public record MatrixShape(int rows, int inner, int columns) {}
