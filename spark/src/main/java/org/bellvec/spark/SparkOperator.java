package org.bellvec.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.bellvec.backup.Layout;
import org.bellvec.backup.RemoteOperator;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.packed.ActionSets;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** One step's backup as a Spark job: the values go out as a broadcast, and each partition returns its range. */
final class SparkOperator implements RemoteOperator {
    /**
     * What the driver knows of the step.
     *
     * @param stored whether executors open the same rows as the driver, and do not pack their own
     */
    record Known(RowFacts facts, long work, long fingerprint, boolean stored) implements Serializable {
        /** Of two ranges of states together. */
        Known plus(Known other) {
            return new Known(facts.union(other.facts), work + other.work, fingerprint + other.fingerprint, stored);
        }
    }

    private final JavaRDD<Partition> partitions;
    private final Jobs jobs;
    private final int step;
    private final ActionSets actionSets;
    private final Known known;

    SparkOperator(JavaRDD<Partition> partitions, Jobs jobs, int step, ActionSets actionSets, Known known) {
        this.partitions = partitions;
        this.jobs = jobs;
        this.step = step;
        this.actionSets = actionSets;
        this.known = known;
    }

    @Override
    public int blocks() {
        return 1;
    }

    @Override
    public int firstState(int block) {
        return block * Block.padded(actionSets.to());
    }

    @Override
    public long work() {
        return known.work();
    }

    @Override
    public RowFacts facts() {
        return known.facts();
    }

    @Override
    public long fingerprint() {
        return known.fingerprint();
    }

    @Override
    public Layout layout() {
        return Layout.of(actionSets.slotsAreActions(), false);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        jobs.finish(() -> run(sweep, kernels.lanes() == 1 ? Kernels.SCALAR : Kernels.VECTOR, false));
    }

    @Override
    public void solveParts(Sweep sweep, Kernels kernels) {
        jobs.finish(() -> run(sweep, kernels, true));
    }

    @Override
    public double leavingShare() {
        int at = step;
        List<Double> sums = jobs.finish(() -> Jobs.collect(
                partitions.map(partition -> partition.shards().get(at).leaving(Sweeper.resolve(Kernels.AUTO)))));
        return sums.stream().mapToDouble(Double::doubleValue).sum() / actionSets.to();
    }

    private Sweep run(Sweep sweep, Kernels kernels, boolean solvesLocally) throws IOException {
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(partitions.context());
        Broadcast<double[]> values = spark.broadcast(sweep.values());
        Broadcast<int[]> slots = sweep.mode() == Sweep.Mode.FIXED ? spark.broadcast(sweep.slots()) : null;
        try {
            Round round = new Round(
                    step,
                    known.stored() ? known.fingerprint() : null,
                    sweep.discount(),
                    sweep.rewardScale(),
                    kernels,
                    values,
                    slots,
                    solvesLocally);
            for (Round.Reply reply : Jobs.collect(partitions.map(round::answer))) {
                System.arraycopy(reply.values(), 0, sweep.out(), reply.firstState(), reply.values().length);
                System.arraycopy(reply.slots(), 0, sweep.slots(), reply.firstState(), reply.slots().length);
            }
            return sweep;
        } finally {
            values.destroy();
            if (slots != null) {
                slots.destroy();
            }
        }
    }
}
