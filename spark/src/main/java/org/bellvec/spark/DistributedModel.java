package org.bellvec.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.bellvec.backup.OperatedModel;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RemoteRows;
import org.bellvec.cluster.Recipe;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.ActionSets;
import org.bellvec.packed.StageFacts;
import org.bellvec.simd.Block;
import org.bellvec.storage.Frame;
import org.bellvec.storage.FramedModel;

/** The driver's side of a model whose rows are cached on executors. Single rows come from the driver's own source. */
final class DistributedModel extends FramedModel implements RemoteRows {
    private final Model source;
    private final JavaRDD<Partition> partitions;
    private final List<ActionSets> actionSets = new ArrayList<>();
    private final List<SparkOperator> operators = new ArrayList<>();
    private final ModelSummary summary;
    private final Jobs jobs;
    private final ListedRows.Known known;
    private final ListedRows listed;
    private volatile boolean closed;

    private DistributedModel(Model source, JavaRDD<Partition> partitions, Jobs jobs) throws IOException {
        super(Frame.of(source));
        this.source = source;
        this.jobs = jobs;
        this.partitions = partitions;
        FramedModel stored = Resident.storedRows(source).orElse(null);
        List<List<StageFacts>> ranges = Jobs.collect(partitions.map(Partition::packedFacts));
        List<StageFacts> joined = new ArrayList<>();
        for (int i = 0; i < source.steps().orElse(1); i++) {
            int step = i;
            SparkOperator.Known ofStep;
            if (stored == null) {
                StageFacts facts = StageFacts.joined(
                        ranges.stream().map(range -> range.get(step)).toList());
                joined.add(facts);
                actionSets.add(facts.actionSets());
                ofStep = new SparkOperator.Known(facts.rows(), facts.work(), facts.fingerprint(), false);
            } else {
                Operator own = stored.operator(step);
                actionSets.add(stored.actionSets(step));
                ofStep = new SparkOperator.Known(own.facts(), own.work(), own.fingerprint(), true);
            }
            operators.add(new SparkOperator(partitions, jobs, step, actionSets.getLast(), ofStep));
        }
        summary = stored == null ? summarize(joined, 0) : stored.summary();
        known = new ListedRows.Known(actionSets, summary.pairs(), summary.transitions(), summary.largestRescale());
        listed = new ListedRows(source, known);
    }

    static Model of(JavaSparkContext spark, Jobs jobs, Recipe<Model> recipe, int wanted) throws IOException {
        Model source = recipe.make();
        int count = Math.min(wanted, Block.padded(source.states()) / Block.SLICE);
        PerJvm<Resident> resident = new PerJvm<>(() -> new Resident(recipe.make()), false);
        JavaRDD<Partition> partitions = spark.parallelize(
                        IntStream.range(0, count).boxed().toList(), count)
                .map(index -> new Partition(resident, index, count, null))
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
    public Model derive(Model view, Derivation derivation) {
        requireOpen();
        ListedRows.Known sent = known;
        Derivation onSource = (rows, from, to) -> derivation.operators(new ListedRows(rows, sent), from, to);
        JavaRDD<Partition> derived =
                partitions.map(partition -> partition.derive(onSource)).persist(StorageLevel.MEMORY_ONLY());
        try {
            List<List<SparkOperator.Known>> ranges = jobs.finish(() -> Jobs.collect(derived.map(Partition::known)));
            List<SparkOperator> joined = IntStream.range(0, ranges.getFirst().size())
                    .mapToObj(step -> new SparkOperator(
                            derived,
                            jobs,
                            step,
                            actionSets(step),
                            ranges.stream()
                                    .map(range -> range.get(step))
                                    .reduce(SparkOperator.Known::plus)
                                    .orElseThrow()))
                    .toList();
            return new OperatedModel(view, joined) {
                @Override
                public void close() {
                    unpersist(derived);
                }
            };
        } catch (RuntimeException e) {
            unpersist(derived);
            throw e;
        }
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
        listed.forEachTransition(step, state, action, visitor);
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type == Intervals.class ? source.unwrap(type) : super.unwrap(type);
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
        unpersist(partitions);
    }

    private static void unpersist(JavaRDD<Partition> partitions) {
        Jobs.shielded(() -> partitions.context().isStopped() ? partitions : partitions.unpersist(false), () -> {});
    }
}
