package org.bellvec.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.bellvec.backup.Operator;
import org.bellvec.cluster.Recipe;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.ActionSets;
import org.bellvec.packed.StageFacts;
import org.bellvec.simd.Block;
import org.bellvec.storage.Frame;
import org.bellvec.storage.FramedModel;
import org.bellvec.storage.MatrixFreeModel;

/** The driver's side of a model whose rows are cached on executors. Single rows come from the driver's own source. */
final class DistributedModel extends FramedModel {
    private final Model source;
    private final JavaRDD<Partition> partitions;
    private final List<ActionSets> actionSets = new ArrayList<>();
    private final List<SparkOperator> operators = new ArrayList<>();
    private final ModelSummary summary;
    private volatile boolean closed;

    private DistributedModel(Model source, JavaRDD<Partition> partitions, Jobs jobs) throws IOException {
        super(Frame.of(source));
        this.source = source;
        this.partitions = partitions;
        FramedModel stored = Resident.storedRows(source).orElse(null);
        List<List<StageFacts>> ranges = Jobs.collect(partitions.map(Partition::packedFacts));
        List<StageFacts> joined = new ArrayList<>();
        for (int i = 0; i < source.steps().orElse(1); i++) {
            int step = i;
            SparkOperator.Known known;
            if (stored == null) {
                StageFacts facts = StageFacts.joined(
                        ranges.stream().map(range -> range.get(step)).toList());
                joined.add(facts);
                actionSets.add(facts.actionSets());
                known = new SparkOperator.Known(facts.rows(), facts.work(), facts.fingerprint(), false);
            } else {
                Operator own = stored.operator(step);
                actionSets.add(stored.actionSets(step));
                known = new SparkOperator.Known(own.facts(), own.work(), own.fingerprint(), true);
            }
            operators.add(new SparkOperator(partitions, jobs, step, actionSets.getLast(), known));
        }
        summary = stored == null ? summarize(joined, 0) : stored.summary();
    }

    static Model of(JavaSparkContext spark, Jobs jobs, Recipe<Model> recipe, int wanted) throws IOException {
        Model source = recipe.make();
        int count = Math.min(wanted, Block.padded(source.states()) / Block.SLICE);
        PerJvm<Resident> resident = new PerJvm<>(() -> new Resident(recipe.make()), false);
        JavaRDD<Partition> partitions = spark.parallelize(
                        IntStream.range(0, count).boxed().toList(), count)
                .map(index -> new Partition(resident, index, count))
                .persist(StorageLevel.MEMORY_ONLY());
        try {
            return new DistributedModel(source, partitions, jobs);
        } catch (IOException | RuntimeException e) {
            release(partitions, source);
            throw e;
        }
    }

    @Override
    public OptionalInt steps() {
        return source.steps();
    }

    @Override
    public ActionSets actionSets(int step) {
        return actionSets.get(steps().isEmpty() ? 0 : step);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public Operator operator(int step) {
        requireOpen();
        return operators.get(steps().isEmpty() ? 0 : step);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        requireOpen();
        slot(step, state, action);
        source.unwrap(MatrixFreeModel.class)
                .ifPresentOrElse(
                        rows -> rows.list(state, action, summary.largestRescale() > 0, visitor),
                        () -> source.forEachTransition(step, state, action, visitor));
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The model is closed");
        }
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            release(partitions, source);
        }
    }

    private static void release(JavaRDD<Partition> partitions, Model source) {
        source.close();
        Jobs.shielded(() -> partitions.context().isStopped() ? partitions : partitions.unpersist(false), () -> {});
    }
}
