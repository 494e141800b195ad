package org.bellvec.structured.batch;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Axis.Kind;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.definition.States;
import org.jspecify.annotations.Nullable;

/** The states and actions of a problem, or of a part of it, and the memory that tables over them may take. */
public final class Pairs {
    /** The solver's own vectors and a policy's cached rows. */
    private static final double SOLVING_BYTES_PER_STATE = 48;

    /** A table, and where a pair lies in it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Lookup(Index index, double[] values) {}

    public final Definition definition;
    public final States states;
    public final Space actions;

    /** By slot, the values of the given variables, and of the computed ones that have a table. */
    final @Nullable Lookup[] lookups;

    private final MemoryBudget budget;
    private long bytes;

    public Pairs(Definition definition, States states, Space actions, MemoryBudget budget) {
        this.definition = definition;
        this.states = states;
        this.actions = actions;
        this.budget = budget;
        requireRoom(states.size(), states.box, actions, budget);
        lookups = new Lookup[definition.slots()];
        for (Axis part : Space.union(states.box.axes(), definition.ofKind(Kind.STEP))) {
            lookUp(part, new Space(List.of(part)), part.domain().values);
        }
        // With a value for every action, a stretch of any part is a copy.
        Index byAction = new Index(this, actions, Map.of());
        for (Axis part : actions.axes()) {
            take("The problem", (double) Double.BYTES * actions.size());
            double[] values = new double[actions.size()];
            int stride = actions.stride(part);
            Arrays.setAll(values, action -> part.domain().values[action / stride % part.size()]);
            lookups[part.slot] = new Lookup(byAction, values);
        }
    }

    public static void requireRoom(int states, Space box, Space actions, MemoryBudget budget) {
        double least = (4.0 * box.axes().size() + SOLVING_BYTES_PER_STATE) * states
                + 12.0 * actions.axes().size() * actions.size();
        budget.require(least);
        Memory.requireHeap("A problem of " + states + " states and " + actions.size() + " actions", least);
    }

    /** For some of the parts of the state and of the action. */
    public Pairs part(States someStates, Space someActions) {
        return new Pairs(definition, someStates, someActions, new MemoryBudget(budget.remaining()));
    }

    /** Spares batches the variable's formula. */
    public void lookUp(Axis variable, Space space, double[] values) {
        lookups[variable.slot] = new Lookup(new Index(this, space, Map.of()), values);
    }

    /** Counts a table, or refuses it. */
    public synchronized void take(String table, double more) {
        budget.require(more);
        Memory.requireHeap(table, (double) bytes + more + SOLVING_BYTES_PER_STATE * states.size());
        budget.take((long) more);
        bytes += (long) more;
    }

    /** Whether a table that only saves time leaves ample room for those that are needed. */
    public synchronized boolean canSpare(double more) {
        double needed = (double) bytes + SOLVING_BYTES_PER_STATE * states.size();
        return 4 * more <= Math.min((double) budget.remaining(), (double) Memory.usableHeap() - needed);
    }

    public synchronized long bytes() {
        return bytes;
    }
}
