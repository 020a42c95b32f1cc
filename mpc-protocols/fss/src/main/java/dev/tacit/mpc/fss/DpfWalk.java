package dev.tacit.mpc.fss;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.Trees;
import java.util.List;

/** Evaluates a few keys side by side, level by level, on just the nodes above a run of leaves. */
final class DpfWalk implements AutoCloseable {
    private final Dpf dpf;
    private final Trees trees;
    private final Trees.Group group;
    private final int keys;
    private final int stride;
    private final Buffer material;
    private final Buffer sums;
    private final List<Buffer> levels;

    DpfWalk(Kernel kernel, DpfKeys all, int firstKey, int keys, int longestRun) {
        this.dpf = all.dpf;
        this.trees = all.trees(kernel, firstKey);
        this.group = all.group();
        this.keys = keys;
        // A run may start at a right child and end at a left one, whose siblings are grown too.
        this.stride = (longestRun + 3) * BLOCK;
        this.material = Buffer.allocateDirty(all.material.length / all.count * keys);
        this.sums = Buffer.allocateDirty(keys * Math.max(2 * BLOCK, dpf.leafBytes()));
        this.levels = List.of(Buffer.allocateDirty(keys * stride), Buffer.allocateDirty(keys * stride));
        material.write(0, all.material, firstKey * BLOCK, keys * BLOCK);
        for (int level = 0; level <= dpf.depth(); level++) {
            Buffer corrections = corrections(level);
            corrections.write(0, all.material, all.correctionsAt(level, firstKey), corrections.length());
        }
    }

    void evaluate(long firstLeaf, int leaves, Trees.Level out) {
        Trees.Level parents = new Trees.Level(material, BLOCK);
        int depth = dpf.depth();
        for (int level = 0; level < depth; level++) {
            int below = depth - level;
            int count = (int) (((firstLeaf + leaves - 1) >> below) - (firstLeaf >> below)) + 1;
            Buffer children = levels.get(level % 2);
            trees.grow(
                    parents,
                    count,
                    2,
                    Trees.Group.XOR,
                    corrections(level),
                    new Trees.Level(children, stride),
                    sums.slice(0, 2 * keys * BLOCK));
            parents = new Trees.Level(children.from((int) (firstLeaf >> (below - 1) & 1) * BLOCK), stride);
        }
        Buffer last = corrections(depth);
        trees.grow(parents, leaves, dpf.leafBytes() / BLOCK, group, last, out, sums.slice(0, last.length()));
    }

    @Override
    public void close() {
        material.close();
        sums.close();
        levels.forEach(Buffer::close);
    }

    private Buffer corrections(int level) {
        return material.slice(
                keys * BLOCK * (1 + 2 * level), keys * (level == dpf.depth() ? dpf.leafBytes() : 2 * BLOCK));
    }
}
