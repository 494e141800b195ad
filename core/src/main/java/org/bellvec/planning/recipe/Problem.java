package org.bellvec.planning.recipe;

import java.util.function.Supplier;
import org.bellvec.backup.OperatorSource;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.graph.CachedGraph;
import org.bellvec.graph.Graph;
import org.bellvec.graph.ModelGraph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Method;
import org.bellvec.planning.Status;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Slots;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** A checked model, criterion and options, with the operators and the driver of one call. */
public final class Problem implements AutoCloseable {
    static final long DEFAULT_MAX_ITERATIONS = 1_000_000;

    public final Model model;
    final Query criterion;
    final Settings options;
    public final Bellman bellman;
    public final Tolerance tolerance;
    public final Driver driver;
    private final @Nullable Model packedCopy;

    public Problem(Model given, Query criterion, Settings options) {
        Requirements.requireFits(given, criterion);
        Model discrete = Uniformisation.of(given, criterion);
        this(discrete, discrete, criterion, options);
    }

    /** The operators are those of {@code stored}, whose rewards may differ from the model's. The criterion is known to fit. */
    Problem(Model model, Model stored, Query criterion, Settings options) {
        this.model = model;
        this.criterion = criterion;
        this.options = options;
        boolean finite = criterion.horizon().isPresent();
        if (options.method() == Method.BACKWARD_INDUCTION && !finite) {
            throw new IllegalArgumentException("Backward induction needs a finite horizon");
        }
        Bellman.requireVectors(model.states(), 3);
        boolean hasOperator = stored.unwrap(OperatorSource.class).isPresent();
        packedCopy = hasOperator
                ? null
                : ModelBuilder.copyOf(stored, options.resources().forCopies());
        Model rows = packedCopy == null ? stored : packedCopy;
        OperatorSource source = rows.unwrap(OperatorSource.class).orElseThrow();
        int steps = model.steps().isPresent() ? horizon() : 1;
        for (int step = 0; step < steps; step++) {
            Requirements.requireNoOverflow(source.operator(step), criterion);
        }
        tolerance = options::tolerance;
        driver =
                new Driver(options.maxIterations(finite ? Long.MAX_VALUE : DEFAULT_MAX_ITERATIONS), options.progress());
        bellman = new Bellman(rows, steps, criterion.discount(), criterion.sign(), options.resources());
    }

    /** A witness costs time and memory, so it is made only if the checker is to see it. */
    public Witness witness(double error, Supplier<Witness> made) {
        return options.needsWitness() && Double.isFinite(error) && !Driver.interrupted() ? made.get() : Witness.NONE;
    }

    public int states() {
        return model.states();
    }

    int horizon() {
        return criterion.horizon().orElseThrow();
    }

    /** The model's rows under the criterion: with its own actions, or as the chain that a policy makes of it. */
    public Graph graph(Objective.Goal goal, @Nullable Policy policy) {
        Objective objective =
                new Objective(goal, criterion::isTarget, criterion::isAvoided, criterion.sign(), criterion.discount());
        Graph graph = new ModelGraph(
                bellman.model(), objective, policy, bellman.operator(0).facts().sumError());
        return CachedGraph.ifSmall(
                graph, bellman.model().summary(), bellman.resources().heapLimit());
    }

    /** The policy that takes these pairs of the model's own {@link #graph}, and the lowest action where there is none. */
    public Policy policyOf(Graph graph, int[] pairs) {
        return policyOf(Slots.fill(
                bellman.model(), 0, state -> pairs[state] == Graph.NONE ? 0 : pairs[state] - graph.firstPair(state)));
    }

    /** Takes over the slots. */
    public Policy policyOf(int[] slots) {
        return new ActionTable(states(), Slots.toActions(bellman, 0, slots));
    }

    /** The user's values, padded and with the planner's sign; zeros if there are none. */
    double[] importValues(double @Nullable [] given, String what) {
        double[] values = bellman.newValues();
        if (given != null) {
            Requirements.requireOnePerState(given, what, model);
            for (int state = 0; state < given.length; state++) {
                if (Math.abs(given[state]) > Rounding.LARGEST_VALUE) {
                    throw new IllegalArgumentException("The " + what + " include " + given[state] + ", past 1e300");
                }
                values[state] = criterion.sign() * given[state];
            }
        }
        return values;
    }

    /** What the solve has come to, given its bounds and about its largest absolute value. */
    Guarantee guarantee(Method method, double error, double magnitude, double policyLoss) {
        Status status = tolerance.allows(error, magnitude) && !driver.isCutShort()
                ? Status.CONVERGED
                : switch (driver.failure()) {
                    case INTERRUPTED -> Status.INTERRUPTED;
                    case ITERATION_LIMIT -> Status.ITERATION_LIMIT;
                    case PROVEN, HANDED_OVER, STALLED -> Status.PRECISION_LIMIT;
                };
        return new Guarantee(method, status, driver.iterations(), error, policyLoss);
    }

    @Override
    public void close() {
        bellman.close();
        if (packedCopy != null) {
            packedCopy.close();
        }
    }
}
