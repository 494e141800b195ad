package org.bellvec.solver.reduction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.RecurrentClasses;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.bound.Pieces;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.verify.Dyadic;

/** Reduces the average reward to the gains of the end components, and a choice of where to settle. */
public final class Settling {
    private final Graph graph;
    private final EndComponents loops;
    private final boolean canEnd;
    private final List<OdoniBound> gains = new ArrayList<>();
    private final double[] bias;
    private final int[] pairs;
    private final BitSet chosen = new BitSet();
    private final Pieces proofs;
    private double choiceError;

    public Settling(Graph graph) {
        this.graph = graph;
        BitSet goingOn = graph.pairsWhere(row -> !row.leadsTo(Graph.END));
        canEnd = goingOn.cardinality() < graph.pairs();
        loops = new EndComponents(graph, goingOn);
        bias = new double[graph.states()];
        proofs = new Pieces(graph.states());
        pairs = new int[graph.states()];
        Arrays.fill(pairs, Graph.NONE);
    }

    public EndComponents loops() {
        return loops;
    }

    /** Takes the next end component's gain, the bias and pairs of a policy that earns it, and its proof. */
    public void add(Subgraph loop, OdoniBound gain, double[] localBias, int[] localPairs, Bracket proof) {
        proofs.add(loop.originalStates(), proof, 0);
        gains.add(gain);
        for (int state = 0; state < loop.states(); state++) {
            bias[loop.originalState(state)] = localBias[state];
            pairs[loop.originalState(state)] = loop.originalPair(localPairs[state]);
        }
    }

    /** The graph in which each end component is one state, and settling there pays its gain. */
    public Quotient choice() {
        return Quotient.of(graph, loops, new BitSet(), loop -> gains.get(loop).middle(), false);
    }

    /** Of the {@link #choice}'s values. An episode that has ended earns 0. */
    public ValueRange range() {
        DoubleSummaryStatistics payoffs =
                gains.stream().mapToDouble(OdoniBound::middle).summaryStatistics();
        if (canEnd || gains.isEmpty()) {
            payoffs.accept(0);
        }
        return new ValueRange(payoffs.getMin(), payoffs.getMax());
    }

    /** The gains of all states, from a solution of the {@link #choice}. */
    public GraphSolution lift(Quotient choice, GraphSolution found) {
        choice.lift(found.pairs(), pairs);
        choiceError = found.error();
        double gainError = 0;
        for (int loop = 0; loop < loops.count(); loop++) {
            OdoniBound gain = gains.get(loop);
            if (choice.isStaying(found.pairs()[loop])) {
                chosen.set(loop);
            }
            // A component that is left matters only as far as its gain could pass what leaving earns.
            double excess = gain.highest() - found.values()[loop] + 2 * choiceError;
            gainError = Math.max(gainError, chosen.get(loop) ? gain.error() : Math.min(gain.error(), excess));
        }
        double[] values = new double[graph.states()];
        Arrays.setAll(values, state -> found.values()[choice.nodeOf(state)]);
        GraphSolution lifted = new GraphSolution(values, pairs, gainError + choiceError);
        Bracket bracket = found.bracket().through(choice::nodeOf);
        if (isEveryWayOptimal(lifted)) {
            // The passage may yet change the way, and every way earns the least of the places to settle in.
            double least = chosen.stream()
                    .mapToDouble(loop -> gains.get(loop).middle())
                    .reduce(canEnd || chosen.isEmpty() ? 0 : Double.POSITIVE_INFINITY, Math::min);
            bracket = new Bracket(_ -> Dyadic.of(least), bracket.upper());
        }
        return new GraphSolution(values, pairs, lifted.error(), bracket, proofs.or(Bracket.ZERO));
    }

    /** The way from each state to where the {@link #lift lifted} policy settles. The bias is 0 at the first state of each recurrent class. */
    public Passage passage(GraphSolution lifted) {
        boolean free = isEveryWayOptimal(lifted);
        IntPredicate isOwn = pair -> pair == pairs[graph.stateOf(pair)];
        List<int[]> classes = RecurrentClasses.of(graph, isOwn.and(pair -> isInChosenLoop(graph.stateOf(pair))));
        int[] counts = new int[loops.count()];
        double[] origins = new double[loops.count()];
        double[] settledBias = new double[graph.states()];
        BitSet settles = new BitSet();
        for (int[] members : classes) {
            counts[loops.of(members[0])]++;
            origins[loops.of(members[0])] = bias[members[0]];
            for (int state : members) {
                settles.set(state);
                settledBias[state] = bias[state] - bias[members[0]];
            }
        }
        // A loop with one class has its whole bias already.
        IntStream.range(0, graph.states())
                .filter(state -> isInChosenLoop(state) && counts[loops.of(state)] == 1)
                .forEach(state -> {
                    settles.set(state);
                    settledBias[state] = bias[state] - origins[loops.of(state)];
                });
        return Passage.of(
                graph,
                settles::get,
                isOwn.or(pair -> free && !isInChosenLoop(graph.stateOf(pair))),
                lifted.values(),
                settledBias);
    }

    private boolean isInChosenLoop(int state) {
        return loops.of(state) != Graph.NONE && chosen.get(loops.of(state));
    }

    /** Whether all places to settle in, the end included, have the best gain, and every other loop has less. */
    private boolean isEveryWayOptimal(GraphSolution lifted) {
        double best = Arrays.stream(lifted.values()).max().orElseThrow() - choiceError;
        return (!canEnd || best <= 0)
                && IntStream.range(0, loops.count())
                        .allMatch(loop -> chosen.get(loop)
                                ? gains.get(loop).middle() >= best
                                : gains.get(loop).highest() < best - 2 * lifted.error());
    }
}
