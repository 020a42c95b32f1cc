package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.spi.MatrixShape;
import dev.tacit.mpc.spi.Step;

/**
 * A step of products as a list of matrix products, which are 1 by 1 unless it is a MATRIX, and the layout of its
 * material.
 *
 * <p>The product of two sums of shares is each party's own term, plus x[i] y[j] for every ordered pair. For each peer a
 * party holds masks a and b of the shapes of x and y, and the c of all parties sum to a[i] b[j] over all ordered pairs.
 * A square has half the cross terms, twice over, and so one mask per peer. The masks come first and c last.
 */
record Products(Step step, int instances, MatrixShape shape) {
    Products(Step step) {
        this(
                step,
                step.kind() == Step.Kind.MATRIX ? step.count() : step.count() * step.lanes(),
                step.kind() == Step.Kind.MATRIX ? step.shape() : new MatrixShape(1, 1, 1));
    }

    static boolean isProduct(Step.Kind kind) {
        return kind == Step.Kind.MULTIPLY || kind == Step.Kind.SQUARE || kind == Step.Kind.MATRIX;
    }

    boolean isSquare() {
        return step.kind() == Step.Kind.SQUARE;
    }

    int left() {
        return Math.multiplyExact(instances, shape.rows() * shape.inner());
    }

    int right() {
        return isSquare() ? 0 : Math.multiplyExact(instances, shape.inner() * shape.columns());
    }

    int masks() {
        return left() + right();
    }

    int results() {
        return step.count() * step.lanes();
    }

    int masksAt(int me, int peer) {
        return (peer < me ? peer : peer - 1) * masks();
    }

    int cAt(int parties) {
        return Math.multiplyExact(parties - 1, masks());
    }

    /** Adds the products of two lists of matrices to a third. */
    void addProducts(long[] x, long[] y, long[] sums) {
        int columns = shape.columns();
        for (int row = 0; row < instances * shape.rows(); row++) {
            for (int k = 0; k < shape.inner(); k++) {
                long factor = x[row * shape.inner() + k];
                int from = (row / shape.rows() * shape.inner() + k) * columns;
                for (int column = 0; column < columns; column++) {
                    sums[row * columns + column] += factor * y[from + column];
                }
            }
        }
    }
}
