package org.bellvec.solver.operator;

import java.util.stream.IntStream;
import org.bellvec.backup.RowFacts;
import org.bellvec.builder.MatrixFree;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.numeric.Rounding;
import org.bellvec.simd.Change;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/** A graph whose states all have pairs, packed off the heap for the kernels. A pair's slot is its index in its state. */
public final class PackedGraph implements SweptRows, AutoCloseable {
    /** With weights less certain than this, errors of second order would matter. */
    private static final double MOST_WEIGHT_ERROR = 0x1p-20;

    private final Graph graph;
    private final boolean skipsSelfLoops;
    private final Row row = new Row();
    private final Model model;
    private final Bellman bellman;
    private final RowFacts facts;
    private double total;
    private int longestRow;
    private double weightError;
    private double cancellation;

    /**
     * Packs the graph. Where that would pass the memory limit, each sweep reads the graph again.
     *
     * @param skipsSelfLoops whether a pair is repeated until it leaves its state. That keeps totals, and not averages.
     */
    public PackedGraph(Graph graph, boolean skipsSelfLoops, Resources resources) {
        this.graph = graph;
        int mostPairs =
                IntStream.range(0, graph.states()).map(graph::pairCount).max().orElseThrow();
        this.skipsSelfLoops = skipsSelfLoops;
        Model packedRows = resources.pack(graph.pairs(), () -> pack(mostPairs, resources.forCopies()));
        model = packedRows == null ? MatrixFree.of(graph.states(), mostPairs, this::list) : packedRows;
        // A graph serves one thread.
        bellman = new Bellman(model, 1, 1, 1, packedRows == null ? resources.alone() : resources);
        RowFacts packed = bellman.operator(0).facts();
        // The rewards and probabilities are themselves sums and quotients of up to that many terms.
        facts = new RowFacts(
                (int) Math.min(Integer.MAX_VALUE, 4L * longestRow + 8),
                packed.sumError() + 2 * weightError,
                packed.lowestReward(),
                packed.highestReward(),
                packed.cancellation() + cancellation,
                packed.canEnd());
    }

    private @Nullable Model pack(int mostPairs, ModelOptions options) {
        ModelBuilder builder = ModelBuilder.streaming(graph.states(), mostPairs, options);
        try {
            for (int pair = 0; pair < graph.pairs(); pair++) {
                int state = graph.stateOf(pair);
                int slot = pair - graph.firstPair(state);
                builder.actionReward(state, slot, read(pair));
                visitEdges(state, 0, (next, probability, _, done) -> {
                    if (done) {
                        builder.ending(state, slot, next, probability, 0);
                    } else {
                        builder.transition(state, slot, next, probability);
                    }
                });
            }
            return builder.build();
        } catch (MemoryLimitException tooLarge) {
            return null;
        }
    }

    private void list(int state, int slot, TransitionVisitor visitor) {
        if (slot < graph.pairCount(state)) {
            visitEdges(state, read(graph.firstPair(state) + slot), visitor);
        }
    }

    /** Fills the row, and returns its reward. */
    private double read(int pair) {
        graph.read(pair, row);
        total = skipsSelfLoops ? row.weightLeaving(graph.stateOf(pair)) : row.totalWeight();
        return Rounding.saturate(row.reward() / total);
    }

    private void visitEdges(int state, double reward, TransitionVisitor visitor) {
        double scales = 0;
        for (int edge = 0; edge < row.size(); edge++) {
            int target = row.target(edge);
            if (target == state && skipsSelfLoops) {
                continue;
            }
            visitor.visit(target == Graph.END ? state : target, row.weight(edge) / total, reward, target == Graph.END);
            scales += Rounding.scale(row.weight(edge));
        }
        longestRow = Math.max(longestRow, row.size());
        weightError = Math.max(weightError, (graph.weightError() * scales + row.endWeightError()) / total);
        cancellation = Math.max(cancellation, (row.rewardSize() - Math.abs(row.reward())) / total);
    }

    public Graph graph() {
        return graph;
    }

    @Override
    public Bellman bellman() {
        return bellman;
    }

    /** Whether doubles hold the rows well enough for sweeps to prove anything. */
    public boolean isAccurate() {
        return weightError <= MOST_WEIGHT_ERROR && cancellation <= Rounding.LARGEST_VALUE;
    }

    @Override
    public double noise(Change change) {
        double before = change.largestValue() + change.largestDelta();
        return facts.backupError(before, change.largestValue()) + facts.relativeError() * facts.cancellation();
    }

    @Override
    public int[] pairs(int[] slots) {
        return IntStream.range(0, graph.states())
                .map(state -> graph.firstPair(state) + slots[state])
                .toArray();
    }

    @Override
    public void close() {
        bellman.close();
        model.close();
    }
}
