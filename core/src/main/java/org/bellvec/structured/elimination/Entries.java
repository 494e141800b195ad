package org.bellvec.structured.elimination;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.bellvec.simd.MaxPlusMatrix;
import org.bellvec.simd.SparseMatrix;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.table.Link;
import org.bellvec.structured.table.Table;
import org.bellvec.structured.tensor.Pipeline;

/** Makes a bucket's matrix: an entry for each allowed combination of a choice and a row, with where it reads the array before. */
final class Entries {
    /** A link along which entries lie between two points. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Split(int[] offsets, double[] shares, int stride) {}

    final Space space;
    private final Pipeline pipeline;
    private final int[] sources;
    private final boolean[] dropped;
    private final List<Split> splits = new ArrayList<>();

    /** The choice changes fastest in the space. */
    Entries(Space space, Pipeline pipeline) {
        this.space = space;
        this.pipeline = pipeline;
        sources = space.offsets(pipeline::stride);
        dropped = new boolean[space.size()];
    }

    void keepWhere(Table mask) {
        int[] offsets = space.offsets(mask.space()::stride);
        for (int entry = 0; entry < offsets.length; entry++) {
            dropped[entry] |= mask.values()[offsets[entry]] != 1;
        }
    }

    void follow(Link link, boolean maySplit) {
        int[] offsets = space.offsets(link.scope()::stride);
        double[] shares = link.shares().values();
        int stride = pipeline.stride(link.axis());
        for (int entry = 0; entry < offsets.length; entry++) {
            double share = shares[offsets[entry]];
            sources[entry] += stride * link.cells()[offsets[entry]];
            dropped[entry] |= maySplit ? Double.isNaN(share) : share != 0;
        }
        if (maySplit) {
            splits.add(new Split(offsets, shares, stride));
        }
    }

    /** It takes over the offsets of the rewards, which are by entry of the space. */
    MaxPlusMatrix toMatrix(int points, int actionStride, int[] rewardOffsets, double[] rewards, boolean byColumn) {
        SparseMatrix corners = splits.isEmpty() ? null : corners();
        int[] first = new int[space.size() / points + 1];
        int[] actions = new int[space.size()];
        int kept = 0;
        for (int row = 0, entry = 0; row + 1 < first.length; row++) {
            for (int point = 0; point < points; point++, entry++) {
                sources[kept] = sources[entry];
                rewardOffsets[kept] = rewardOffsets[entry];
                actions[kept] = point * actionStride;
                kept += dropped[entry] ? 0 : 1;
            }
            first[row + 1] = kept;
        }
        return new MaxPlusMatrix(first, sources, corners, actions, rewardOffsets, rewards, byColumn);
    }

    private SparseMatrix corners() {
        IntArrayList first = IntArrayList.of(0);
        IntArrayList offsets = new IntArrayList();
        DoubleArrayList weights = new DoubleArrayList();
        for (int entry = 0; entry < dropped.length; entry++) {
            if (!dropped[entry]) {
                offsets.add(sources[entry]);
                weights.add(1);
                for (Split split : splits) {
                    double share = split.shares[split.offsets[entry]];
                    for (int corner = first.topInt(), end = offsets.size(); share != 0 && corner < end; corner++) {
                        offsets.add(offsets.getInt(corner) + split.stride);
                        weights.add(weights.getDouble(corner) * share);
                        weights.set(corner, weights.getDouble(corner) * (1 - share));
                    }
                }
                first.add(offsets.size());
            }
        }
        return new SparseMatrix(first.toIntArray(), offsets.toIntArray(), weights.toDoubleArray());
    }
}
