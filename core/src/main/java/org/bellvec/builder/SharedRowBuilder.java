package org.bellvec.builder;

import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.packed.EntryKind;
import org.bellvec.packed.Extent;
import org.bellvec.packed.RowSumException;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.Require;
import org.bellvec.storage.Assembly;
import org.bellvec.storage.Frame;
import org.bellvec.storage.RowFaults;
import org.bellvec.storage.SharedRowModel;

/**
 * Builds a stationary model in which many (state, action) pairs lead to the same row of outcomes, as when an order only
 * sets the stock that demand then meets. A row is stored once and backed up once a sweep, so time and memory follow
 * pairs + rows × outcomes, and not pairs × outcomes.
 *
 * <p>It packs as it goes: rows must come in ascending order, and so must states, but the two may be interleaved in any way.
 * Rows are checked as {@link ModelBuilder} checks them. A builder makes one model and is not thread-safe.
 */
public final class SharedRowBuilder {
    private final Assembly assembly;
    private final RowFaults rowFaults =
            (row, _, fault) -> new IllegalArgumentException("Shared row " + row + ": " + fault);
    private final RowFaults choiceFaults;
    private final Assembly.Feed rows;
    private final Assembly.Feed choices;
    private final int[] lengths;
    private final long[] uses;

    private SharedRowBuilder(int states, int actions, int rowCount, ModelOptions options) {
        assembly = new Assembly(Frame.numbered(states, actions), options, new MemoryBudget(options.memoryLimit()));
        Memory.grownCapacity("The shared rows", Require.count("number of rows", rowCount), Double.BYTES);
        lengths = new int[rowCount];
        uses = new long[rowCount];
        choiceFaults = new RowFaults() {
            @Override
            public IllegalArgumentException invalid(int state, int action, String fault) {
                return assembly.frame().invalid(-1, state, action, fault);
            }

            @Override
            public IllegalArgumentException badSum(RowSumException row) {
                return invalid(row.state(), row.action(), "it was given more than one row");
            }
        };
        rows = assembly.feed(new Extent(0, rowCount, states), rowFaults);
        choices = assembly.feed(new Extent(0, states, rowCount), choiceFaults);
    }

    /** A builder whose shared rows are numbered from 0 to {@code rows − 1}. Each needs its outcomes. */
    public static SharedRowBuilder of(int states, int actions, int rows) {
        return of(states, actions, rows, ModelOptions.defaults());
    }

    /** As {@link #of(int, int, int)}, with options. */
    public static SharedRowBuilder of(int states, int actions, int rows, ModelOptions options) {
        return new SharedRowBuilder(states, actions, rows, options);
    }

    /** Names the states. Call it first, and errors use the names. */
    public SharedRowBuilder stateLabels(Labels labels) {
        assembly.reframe(frame -> frame.withStates(labels));
        return this;
    }

    /** Names the actions. Call it first, and errors use the names. */
    public SharedRowBuilder actionLabels(Labels labels) {
        assembly.reframe(frame -> frame.withActions(labels));
        return this;
    }

    /** Sets where episodes start. The default is state 0. */
    public SharedRowBuilder start(StartDistribution start) {
        assembly.reframe(frame -> frame.withStart(start));
        return this;
    }

    /** Names sets of states. */
    public SharedRowBuilder stateSets(StateSets sets) {
        assembly.reframe(frame -> frame.withSets(sets));
        return this;
    }

    /** Says whether the rewards are costs. They are kept as given, and a criterion must then be minimised. */
    public SharedRowBuilder holdsCosts(boolean costs) {
        assembly.reframe(frame -> frame.withCosts(costs));
        return this;
    }

    /** Adds an outcome to a row. Its reward is added to that of the choice. */
    public SharedRowBuilder transition(int row, int next, double probability, double reward) {
        return add(row, next, probability, reward, EntryKind.TRANSITION);
    }

    /** Adds an outcome that ends the episode. */
    public SharedRowBuilder ending(int row, int next, double probability, double reward) {
        return add(row, next, probability, reward, EntryKind.ENDING);
    }

    private SharedRowBuilder add(int row, int next, double probability, double reward, EntryKind kind) {
        rowFaults.check(requireRow(row), 0, next, assembly.frame().states().size(), probability, reward);
        rows.add(row, 0, next, probability, reward, kind);
        lengths[row] += probability > 0 ? 1 : 0;
        return this;
    }

    /** Gives a state an action, which pays this reward and then has the row's outcomes. A state with none is terminal. */
    public SharedRowBuilder choice(int state, int action, int row, double reward) {
        assembly.frame().requirePair(state, action);
        choiceFaults.check(state, action, requireRow(row), uses.length, 1, reward);
        choices.add(state, action, row, 1, reward, EntryKind.TRANSITION);
        uses[row]++;
        return this;
    }

    private int requireRow(int row) {
        if (row < 0 || row >= uses.length) {
            throw rowFaults.invalid(row, -1, "it is not from 0 to " + (uses.length - 1));
        }
        return row;
    }

    /** Validates what is left and returns the model. */
    public Model build() {
        return assembly.orAbandon(() -> {
            long transitions = 0;
            for (int row = 0; row < uses.length; row++) {
                if (lengths[row] == 0) {
                    throw rowFaults.invalid(row, -1, "it has no outcomes");
                }
                transitions += uses[row] * lengths[row];
            }
            return new SharedRowModel(
                    assembly.frame(), choices.finish(), rows.finish(), transitions, assembly.memory());
        });
    }
}
