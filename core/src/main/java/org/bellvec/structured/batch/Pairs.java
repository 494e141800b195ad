package org.bellvec.structured.batch;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Axis.Kind;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Space;
import org.jspecify.annotations.Nullable;

/** The states and actions of a problem, and the memory that tables over them may take. */
public final class Pairs {
    /** The solver's own vectors and a policy's cached rows. */
    private static final double SOLVING_BYTES_PER_STATE = 48;

    /** A table, and where a pair lies in it. */
    @SuppressWarnings("ArrayRecordComponent")
    public // Never compared.
    record Lookup(Index index, double[] values) {}

    public final Definition definition;
    public final Space states;
    public final Space actions;

    /** By slot, the values of the parts of the state and action. */
    final @Nullable Lookup[] givens;

    private final MemoryBudget budget;
    private long bytes;

    public Pairs(Definition definition, ModelOptions options) {
        this.definition = definition;
        states = new Space(definition.ofKind(Kind.STATE));
        actions = new Space(definition.ofKind(Kind.ACTION));
        budget = new MemoryBudget(options.memoryLimit());
        double least = (4.0 * states.axes().size() + SOLVING_BYTES_PER_STATE) * states.size()
                + 12.0 * actions.axes().size() * actions.size();
        budget.require(least);
        Memory.requireHeap("A problem of " + states.size() + " states and " + actions.size() + " actions", least);
        givens = new Lookup[definition.variables.size()];
        for (Axis part : states.axes()) {
            givens[part.slot] = new Lookup(new Index(this, new Space(List.of(part)), Map.of()), part.domain().values);
        }
        // With a value for every action, a stretch of any part is a copy.
        Index byAction = new Index(this, actions, Map.of());
        for (Axis part : actions.axes()) {
            take("The problem", (double) Double.BYTES * actions.size());
            double[] values = new double[actions.size()];
            int stride = actions.stride(part);
            Arrays.setAll(values, action -> part.domain().values[action / stride % part.size()]);
            givens[part.slot] = new Lookup(byAction, values);
        }
    }

    /** Counts a table, or refuses it. */
    public synchronized void take(String table, double more) {
        budget.require(more);
        Memory.requireHeap(table, (double) bytes + more + SOLVING_BYTES_PER_STATE * states.size());
        budget.take((long) more);
        bytes += (long) more;
    }

    public synchronized long bytes() {
        return bytes;
    }
}
