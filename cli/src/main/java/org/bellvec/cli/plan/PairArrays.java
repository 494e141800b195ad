package org.bellvec.cli.plan;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Report;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.LogitDerivatives;
import org.bellvec.planning.Occupancy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/** Makes a solution's arrays by state and action, and its policy's matrix, for the Python package. The model must be open. */
public final class PairArrays {
    private static final int LONGEST = Integer.MAX_VALUE - 8;

    /** Flat, by step, state and action. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Table(double[] cells, double errorBound, String[] remarks) {}

    /** Compressed sparse rows. Those of a horizon's steps follow one another. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Matrix(double[] probabilities, int[] successors, int[] starts) {}

    private final Model model;
    private final Solution solution;
    private final SolveOptions options;

    public PairArrays(Model model, Solution solution, SolveOptions options) {
        this.model = model;
        this.solution = solution;
        this.options = options;
    }

    public Solution solution() {
        return solution;
    }

    /** For a solve that starts from these values, which may be those of an earlier solution. */
    static SolveOptions resuming(
            SolveOptions options, double[] values, Criterion criterion, @Nullable Solution earlier) {
        SolveOptions started = options.withInitialValues(values);
        return earlier != null && criterion.temperature() > 0 ? started.withInitialPolicy(earlier.policy()) : started;
    }

    /** An action that a state lacks has the worst of all values. */
    public Table q() {
        if (model.uniformRate().isPresent()) {
            throw new IllegalArgumentException(
                    "there is no q in continuous time, where an action has no single step to be valued by");
        }
        double worst = solution.criterion().minimizes() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        return new Table(tabulate(solution, worst), Double.NaN, new String[0]);
    }

    /**
     * Of the optimum under logit choice. The directions are flat, by state and action. It writes the values' derivatives, by direction,
     * step and state, and then those of the log-probabilities, by action too.
     */
    public void differentiate(double[] flat, MemorySegment out) {
        int states = model.states();
        int actions = model.actions();
        double[][][] tables = new double[flat.length / states / actions][states][];
        for (int row = 0; row < tables.length * states; row++) {
            tables[row / states][row % states] = Arrays.copyOfRange(flat, row * actions, (row + 1) * actions);
        }
        Criterion criterion = solution.criterion();
        SolveOptions resumed =
                criterion.horizon().isPresent() ? options : resuming(options, solution.values(), criterion, solution);
        LogitDerivatives found =
                LogitDerivatives.of(model, criterion, List.of(tables), resumed.withVerification(false));
        long choicesAt = (long) tables.length * solution.steps() * states;
        long row = 0;
        for (int direction = 0; direction < tables.length; direction++) {
            for (int step = 0; step < solution.steps(); step++) {
                requireGoingOn();
                for (int state = 0; state < states; state++, row++) {
                    out.setAtIndex(JAVA_DOUBLE, row, found.value(direction, step, state));
                    for (int action = 0; action < actions; action++) {
                        out.setAtIndex(
                                JAVA_DOUBLE,
                                choicesAt + row * actions + action,
                                found.logProbability(direction, step, state, action));
                    }
                }
            }
        }
    }

    public Table occupancy() {
        if (solution.steps() < solution.criterion().horizon().orElse(1)) {
            throw new IllegalArgumentException(
                    "the occupancy follows the policy through every step. Leave out first_step_only");
        }
        return occupancyUnder(solution.criterion());
    }

    /** The shares of the steps, whatever the policy was chosen by. */
    public Table longRun() {
        if (solution.criterion().horizon().isPresent()) {
            throw new IllegalArgumentException("a policy for a horizon has no long run");
        }
        return occupancyUnder(model.holdsCosts() ? Criterion.average().minimized() : Criterion.average());
    }

    private Table occupancyUnder(Criterion criterion) {
        Occupancy occupancy = Occupancy.of(model, criterion, solution.policy(), options);
        Report report = new Report();
        ModelReport.remarkOnStart(model.start(), model.stateLabels(), report);
        return new Table(
                tabulate(occupancy::weight, 0),
                occupancy.errorBound(),
                report.remarks().toArray(String[]::new));
    }

    private double[] tabulate(ActionValues function, double absent) {
        double[] cells = new double[length((double) solution.steps() * model.states() * model.actions())];
        Arrays.fill(cells, absent);
        for (int step = 0, row = 0; step < solution.steps(); step++) {
            for (int state = 0; state < model.states(); state++, row += model.actions()) {
                requireGoingOn();
                for (int slot = 0, count = model.actionCount(step, state); slot < count; slot++) {
                    int action = model.action(step, state, slot);
                    cells[row + action] = function.q(step, state, action);
                }
            }
        }
        return cells;
    }

    /** A row lacks the chance that the episode ends. A successor may come more than once. */
    public Matrix matrix() {
        if (model.uniformRate().isPresent()) {
            throw new IllegalArgumentException("a model in continuous time has rates, and no matrix of probabilities");
        }
        Policy policy = solution.policy();
        DoubleArrayList probabilities = new DoubleArrayList();
        IntArrayList successors = new IntArrayList();
        int[] starts = new int[length((double) solution.steps() * model.states() + 1)];
        for (int step = 0, row = 1; step < solution.steps(); step++) {
            for (int state = 0; state < model.states(); state++) {
                requireGoingOn();
                for (int slot = 0, count = model.actionCount(step, state); slot < count; slot++) {
                    int action = model.action(step, state, slot);
                    double chance = policy.probability(step, state, action);
                    if (chance > 0) {
                        model.forEachTransition(step, state, action, (next, probability, _, done) -> {
                            if (probability > 0 && !done) {
                                probabilities.add(chance * probability);
                                successors.add(next);
                            }
                        });
                    }
                }
                starts[row++] = successors.size();
            }
        }
        return new Matrix(probabilities.toDoubleArray(), successors.toIntArray(), starts);
    }

    private static int length(double entries) {
        if (entries > LONGEST) {
            throw new IllegalArgumentException(
                    "the array would have " + (long) entries + " entries, which is too many");
        }
        return (int) entries;
    }

    private static void requireGoingOn() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
