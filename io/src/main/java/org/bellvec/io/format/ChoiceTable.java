package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StateSets;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;

/**
 * The choices of a model checker's export, in the order of their states. They are held until the file has been checked
 * against its header, so that nothing is allocated on the header's word.
 */
public final class ChoiceTable {
    private static final int BYTES_PER_TRANSITION = 24;

    private final ModelOptions options;
    private final IntArrayList stateOf = new IntArrayList();
    private final IntArrayList actionOf = new IntArrayList();
    private final LongArrayList lineOf = new LongArrayList();
    private final IntArrayList firstTransition = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final DoubleArrayList probabilities = new DoubleArrayList();
    private final DoubleArrayList uppers = new DoubleArrayList();
    private final Object2IntOpenHashMap<String> actionNumbers = new Object2IntOpenHashMap<>();
    private final List<String> actionNames = new ArrayList<>();
    private final IntArrayList lastStateOfAction = new IntArrayList();
    private RowKind kind = RowKind.PROBABILITIES;
    private int firstChoiceOfState;
    private int statesWithChoices;

    /** The reader fills these, up to {@link #build}. */
    public final StateSets.Builder sets;

    public final Markers markers;

    public ChoiceTable(ModelOptions options) {
        this(options, StateSets.builder(), new Markers());
    }

    public ChoiceTable(ModelOptions options, StateSets.Builder sets, Markers markers) {
        this.options = options;
        this.sets = sets;
        this.markers = markers;
    }

    public int choices() {
        return stateOf.size();
    }

    public int transitions() {
        return targets.size();
    }

    public int lastState() {
        return stateOf.isEmpty() ? -1 : stateOf.getInt(choices() - 1);
    }

    /** How many choices the state has so far. It is the last state, or a later one. */
    public int choicesOf(int state) {
        return state == lastState() ? choices() - firstChoiceOfState : 0;
    }

    /**
     * A choice without a name is called by its number, and one that repeats a name in its state gets the number added. The
     * line is 0 in a binary file.
     */
    public void addChoice(int state, String name, long line) {
        int number = choicesOf(state);
        firstChoiceOfState = choices() - number;
        statesWithChoices += number == 0 ? 1 : 0;
        String unique = name.isEmpty() ? Integer.toString(number) : name;
        int action = actionNumbers.getOrDefault(unique, -1);
        while (action >= 0 && lastStateOfAction.getInt(action) == state) {
            unique += "#" + number;
            action = actionNumbers.getOrDefault(unique, -1);
        }
        if (action < 0) {
            action = actionNames.size();
            actionNumbers.put(unique, action);
            actionNames.add(unique);
            lastStateOfAction.add(state);
        }
        lastStateOfAction.set(action, state);
        stateOf.add(state);
        actionOf.add(action);
        lineOf.add(line);
        firstTransition.add(transitions());
    }

    public void addTransition(int target, double probability) {
        if (transitions() == targets.elements().length) {
            new MemoryBudget(options.memoryLimit()).require((double) BYTES_PER_TRANSITION * transitions());
            Memory.grownCapacity("The model", transitions() + 1L, BYTES_PER_TRANSITION);
        }
        targets.add(target);
        probabilities.add(probability);
        if (kind == RowKind.INTERVALS) {
            uppers.add(probability);
        }
    }

    /** The first interval makes each plain probability an interval of no width. */
    public void addInterval(int target, double lower, double upper) {
        if (kind != RowKind.INTERVALS) {
            kind = RowKind.INTERVALS;
            uppers.addAll(probabilities);
        }
        addTransition(target, lower);
        uppers.set(transitions() - 1, upper);
    }

    /** For a table that has nothing but rates. */
    public void addRate(int target, double rate) {
        kind = RowKind.RATES;
        addTransition(target, rate);
    }

    /** Where a choice's transitions start. One past the last choice gives their end. */
    public int firstTransition(int choice) {
        return choice < choices() ? firstTransition.getInt(choice) : transitions();
    }

    /** Where a state's choices start, which is where those of the state before it end. */
    public int firstChoice(int state) {
        int low = 0;
        int high = choices();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (stateOf.getInt(middle) < state) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public int target(int transition) {
        return targets.getInt(transition);
    }

    /** A probability, a rate, or the lower end of an interval. */
    double weight(int transition) {
        return probabilities.getDouble(transition);
    }

    double upper(int transition) {
        return kind == RowKind.INTERVALS ? uppers.getDouble(transition) : 0;
    }

    RowKind kind() {
        return kind;
    }

    int state(int choice) {
        return stateOf.getInt(choice);
    }

    /** Its place among the {@link #actionNames}. */
    int action(int choice) {
        return actionOf.getInt(choice);
    }

    /** By first appearance. */
    List<String> actionNames() {
        return actionNames;
    }

    long line(int choice) {
        return lineOf.getLong(choice);
    }

    /** Reads the reward structure of an index. */
    @FunctionalInterface
    public interface Structures {
        ChoiceRewards get(int index) throws IOException;
    }

    /**
     * A state without choices is a deadlock, which model checkers make a self-loop. One that pays nothing in any structure stays
     * terminal, which is worth the same and takes no memory. So each structure must give its states' rewards whichever is chosen. No
     * deadlock counts in {@code steps}.
     */
    public Model build(
            Path file, Labels states, List<String> names, int chosen, Selection selection, Structures structures)
            throws IOException {
        BitSet loops = new BitSet();
        for (int index = 0; statesWithChoices < states.size() && index < names.size(); index++) {
            try {
                IntToDoubleFunction reward = structures.get(index).ofState();
                IntStream.range(0, states.size())
                        .filter(state ->
                                reward.applyAsDouble(state) != 0 && firstChoice(state) == firstChoice(state + 1))
                        .forEach(loops::set);
            } catch (FileFault fault) {
                // It comes again below, which decides whether it matters.
            }
        }
        ChoicePacker packer = new ChoicePacker(file, this, states, loops, options);
        Model model = RewardAssembly.of(
                file,
                names,
                chosen,
                selection,
                index -> packer.pack(index, index < 0 ? ChoiceRewards.NONE : structures.get(index)));
        return loops.isEmpty() || names.stream().anyMatch(Selection.STEPS::equalsIgnoreCase)
                ? model
                : model.withNamedRewards(Selection.STEPS, (_, state, _, _) -> loops.get(state) ? 0 : 1);
    }
}
