package org.bellvec.solver.occupancy;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.graph.Components;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.model.StartDistribution;
import org.bellvec.solver.chain.direct.ExpectedVisits;
import org.bellvec.solver.driver.Resources;

/**
 * A policy's occupancy over an unlimited number of steps, from linear solves. A closed class is a set of states that the chain
 * never leaves and moves freely within; all other states are transient. A weight that is above 0 in truth is above 0 here.
 */
public final class ChainOccupancy {
    /** An error in a class's shares above which another state is tried as the start of its cycles. */
    private static final double POOR = 1e-9;
    /** So near 1 that the state with the most discounted visits is a frequent one. */
    private static final double PATIENT = 1 - 0x1p-30;

    private final ReachedChain chain;
    private final StartDistribution start;
    private final double[] weights;
    private final Resources resources;
    /** Each state's place in its closed class, or among the transient states. */
    private final int[] index;

    private final BitSet recurrent = new BitSet();
    private final List<int[]> classes = new ArrayList<>();
    private boolean canEnd;

    private ChainOccupancy(PolicyMoves moves) {
        resources = moves.resources;
        chain = ReachedChain.of(moves);
        start = moves.model.start();
        weights = new double[moves.model.states()];
        index = new int[chain.states()];
    }

    /** About the heap that a chain of this size takes. */
    public static double bytes(double states, double edges) {
        return 400 * states + 80 * edges;
    }

    /** The expected discounted visits to each state. */
    public static StateWeights discounted(PolicyMoves moves, double discount) {
        ChainOccupancy occupancy = new ChainOccupancy(moves);
        return occupancy.result(occupancy.storeTransientVisits(discount));
    }

    /** The expected visits to each state, which are infinite in a closed class. */
    public static StateWeights total(PolicyMoves moves) {
        ChainOccupancy occupancy = new ChainOccupancy(moves);
        occupancy.findClosedClasses();
        occupancy.recurrent.stream().forEach(state -> occupancy.store(state, Double.POSITIVE_INFINITY));
        return occupancy.result(occupancy.storeTransientVisits(1));
    }

    /** The long-run share of the steps in each state. Episodes that end have no share. */
    public static StateWeights longRun(PolicyMoves moves) {
        ChainOccupancy occupancy = new ChainOccupancy(moves);
        occupancy.findClosedClasses();
        return occupancy.result(Math.min(2, occupancy.storeShares()));
    }

    private StateWeights result(double error) {
        return new StateWeights(new double[][] {weights}, error + chain.states() * Double.MIN_NORMAL);
    }

    private void store(int state, double weight) {
        weights[chain.modelState(state)] = Math.max(weight, Double.MIN_NORMAL);
    }

    private void findClosedClasses() {
        Components components;
        // Closing a graph frees only the indices of its searches.
        try (Graph _ = chain) {
            components = new Components(chain, _ -> true);
        }
        BitSet open = new BitSet();
        Row row = new Row();
        for (int state = 0; state < chain.states(); state++) {
            int own = components.of(state);
            canEnd |= chain.read(state, row).leadsTo(Graph.END);
            if (row.leadsTo(target -> target == Graph.END || components.of(target) != own)) {
                open.set(own);
            }
        }
        for (int closed = open.nextClearBit(0); closed < components.count(); closed = open.nextClearBit(closed + 1)) {
            int[] members = components.members(closed);
            Arrays.sort(members);
            IntStream.of(members).forEach(recurrent::set);
            classes.add(numbered(members));
        }
    }

    private int[] numbered(int[] members) {
        for (int i = 0; i < members.length; i++) {
            index[members[i]] = i;
        }
        return members;
    }

    private int[] transientStates() {
        return numbered(IntStream.range(0, chain.states())
                .filter(state -> !recurrent.get(state))
                .toArray());
    }

    private double startChance(int state) {
        return state < start.size() ? start.probabilityAt(state) : 0;
    }

    private ExpectedVisits visitsUntilSettled(int[] members, double discount) {
        return new ExpectedVisits(
                chain.part(members, target -> recurrent.get(target) ? Graph.END : index[target], discount),
                IntStream.of(members).mapToDouble(this::startChance).toArray(),
                1 / (1 - discount),
                resources);
    }

    /** Returns the error. */
    private double storeTransientVisits(double discount) {
        int[] members = transientStates();
        if (members.length == 0) {
            return 0;
        }
        ExpectedVisits visits = visitsUntilSettled(members, discount);
        IntStream.of(members).forEach(state -> store(state, visits.of(index[state])));
        return visits.error();
    }

    /** Returns the error. */
    private double storeShares() {
        if (classes.size() == 1 && !canEnd) {
            return storeShares(classes.getFirst(), 1);
        }
        double[] arriving = new double[chain.states()];
        double error = classes.isEmpty() ? 0 : findArrivals(arriving);
        for (int[] members : classes) {
            error += storeShares(
                    members,
                    IntStream.of(members).mapToDouble(state -> arriving[state]).sum());
        }
        return error;
    }

    /** The chance that each recurrent state is the first of them. Returns the error. */
    private double findArrivals(double[] arriving) {
        Arrays.setAll(arriving, this::startChance);
        int[] members = transientStates();
        double terms = start.size();
        double error = 0;
        if (members.length > 0) {
            ExpectedVisits visits = visitsUntilSettled(members, 1);
            Row row = new Row();
            for (int state : members) {
                chain.read(state, row);
                for (int edge = 0; edge < row.size(); edge++) {
                    if (row.target(edge) != Graph.END && recurrent.get(row.target(edge))) {
                        arriving[row.target(edge)] += visits.of(index[state]) * row.weight(edge);
                        terms++;
                    }
                }
            }
            error = visits.exitError();
        }
        return error + (1 + error) * (chain.weightError() + (terms + 4) * ROUNDOFF);
    }

    /** Shares out the chance of settling in a class as the visits between two returns to one of its states. Returns the error. */
    private double storeShares(int[] members, double chance) {
        if (members.length == 1) {
            store(members[0], chance);
            return 0;
        }
        ExpectedVisits cycle = cycle(members, 0);
        if (errorOfShares(cycle) > POOR) {
            ExpectedVisits other = cycle(members, frequentState(members));
            cycle = errorOfShares(other) < errorOfShares(cycle) ? other : cycle;
        }
        double length = cycle.total();
        for (int state : members) {
            store(state, chance * (length > 0 ? cycle.of(index[state]) / length : 1.0 / members.length));
        }
        return chance * errorOfShares(cycle);
    }

    private static double errorOfShares(ExpectedVisits cycle) {
        return Math.min(2, 2 * cycle.error() / cycle.total() + 8 * ROUNDOFF);
    }

    private ExpectedVisits cycle(int[] members, int home) {
        double[] inflow = new double[members.length];
        inflow[home] = 1;
        return new ExpectedVisits(
                chain.part(members, target -> index[target] == home ? Graph.END : index[target], 1),
                inflow,
                Double.POSITIVE_INFINITY,
                resources);
    }

    private int frequentState(int[] members) {
        double[] everywhere = new double[members.length];
        Arrays.fill(everywhere, 1);
        // No bound is wanted, and claiming that no steps are left spares the solve for one.
        ExpectedVisits visits =
                new ExpectedVisits(chain.part(members, target -> index[target], PATIENT), everywhere, 0, resources);
        return IntStream.range(0, members.length)
                .reduce(0, (best, state) -> visits.of(state) > visits.of(best) ? state : best);
    }
}
