package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.fss.CuckooHash.EMPTY;
import static dev.tacit.mpc.fss.CuckooHash.WAYS;

import java.util.Arrays;

/** A table that takes in each item along the shortest chain of evictions. */
public final class CuckooTable {
    private final int[] candidates;
    private final int[] items;
    private final long[] reached;
    private int[] queue = new int[64];
    private int[] cameFrom = new int[64];
    private int size;

    public CuckooTable(int cells, int[] candidates) {
        this.candidates = candidates;
        this.items = new int[cells];
        this.reached = new long[cells / Long.SIZE + 1];
        Arrays.fill(items, EMPTY);
    }

    public int[] items() {
        return items;
    }

    /** Returns whether there was room. */
    public boolean insert(int item) {
        boolean placed = search(item);
        for (int i = 0; i < size; i++) {
            reached[queue[i] / Long.SIZE] = 0;
        }
        size = 0;
        return placed;
    }

    private boolean search(int newcomer) {
        for (int at = -1; at < size; at++) {
            int moving = at < 0 ? newcomer : items[queue[at]];
            for (int way = WAYS * moving; way < WAYS * (moving + 1); way++) {
                if (items[candidates[way]] == EMPTY) {
                    evict(candidates[way], at, newcomer);
                    return true;
                }
            }
            for (int way = WAYS * moving; way < WAYS * (moving + 1); way++) {
                enqueue(candidates[way], at);
            }
        }
        return false;
    }

    private void evict(int freeCell, int last, int newcomer) {
        int hole = freeCell;
        for (int at = last; at >= 0; at = cameFrom[at]) {
            items[hole] = items[queue[at]];
            hole = queue[at];
        }
        items[hole] = newcomer;
    }

    private void enqueue(int cell, int from) {
        if ((reached[cell / Long.SIZE] >>> cell & 1) == 0) {
            reached[cell / Long.SIZE] |= 1L << cell;
            if (size == queue.length) {
                queue = Arrays.copyOf(queue, 2 * size);
                cameFrom = Arrays.copyOf(cameFrom, 2 * size);
            }
            queue[size] = cell;
            cameFrom[size++] = from;
        }
    }
}
