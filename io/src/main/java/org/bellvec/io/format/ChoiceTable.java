package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.storage.Frame;

/**
 * The choices of a model checker's export, in the order of their states. They are held until the file has been checked
 * against its header, so that nothing is allocated on the header's word.
 */
public final class ChoiceTable {
    private static final int BYTES_PER_TRANSITION = 24;
    private static final int LONGEST_SCANNED_ROW = 32;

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

    /** Where each target is in a long choice, by choice and target. Filled as rewards ask. */
    private final Long2IntOpenHashMap placesInLongRows = new Long2IntOpenHashMap();

    private final BitSet indexedChoices = new BitSet();

    public final Map<String, BitSet> sets = new LinkedHashMap<>();

    public ChoiceTable(ModelOptions options) {
        this.options = options;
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

    private int endOf(int choice) {
        return choice + 1 < choices() ? firstTransition.getInt(choice + 1) : transitions();
    }

    private int firstChoice(int state) {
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

    /**
     * The number of a transition, or −1 if there is none. The one after the last that was paid is tried first, so that rewards in
     * order reach each of a target's repeats.
     */
    public int findTransition(int state, int number, int target, int lastPaid) {
        long choice = (long) firstChoice(state) + number;
        return choice >= choices() || stateOf.getInt((int) choice) != state ? -1 : find((int) choice, target, lastPaid);
    }

    private int find(int choice, int target, int lastPaid) {
        int first = firstTransition.getInt(choice);
        int end = endOf(choice);
        int following = lastPaid >= first && lastPaid + 1 < end ? lastPaid + 1 : first;
        if (targets.getInt(following) == target || end - first <= LONGEST_SCANNED_ROW) {
            for (int i = 0; i < end - first; i++) {
                int at = first + (following - first + i) % (end - first);
                if (targets.getInt(at) == target) {
                    return at;
                }
            }
            return -1;
        }
        long row = (long) choice << Integer.SIZE;
        if (!indexedChoices.get(choice)) {
            indexedChoices.set(choice);
            for (int at = first; at < end; at++) {
                placesInLongRows.putIfAbsent(row | targets.getInt(at), at);
            }
        }
        return placesInLongRows.getOrDefault(row | target, -1);
    }

    /** Reads the reward structure of an index. */
    @FunctionalInterface
    public interface Structures {
        ChoiceRewards get(int index) throws IOException;
    }

    /**
     * A state without choices is a deadlock, which model checkers make a self-loop. One that pays nothing in any structure that is
     * read stays terminal, which is worth the same and takes no memory.
     */
    public Model build(
            Path file, Labels states, List<String> names, int chosen, Selection selection, Structures structures)
            throws IOException {
        BitSet loops = new BitSet();
        boolean hasDeadlocks = statesWithChoices < states.size();
        for (int index = 0; hasDeadlocks && selection.otherRewards() && index < names.size(); index++) {
            try {
                IntToDoubleFunction reward = structures.get(index).ofState();
                IntStream.range(0, states.size())
                        .filter(state -> reward.applyAsDouble(state) != 0)
                        .forEach(loops::set);
            } catch (FileFault fault) {
                // It comes again below, which decides whether it matters.
            }
        }
        return RewardAssembly.of(
                file,
                names,
                chosen,
                selection,
                index -> build(file, states, index < 0 ? ChoiceRewards.NONE : structures.get(index), loops));
    }

    private Model build(Path file, Labels states, ChoiceRewards rewards, BitSet loops) throws FileFault {
        int[] placeOf = orderActions();
        ModelSink sink = ModelSink.of(
                kind, new Frame(states, Labels.of(actionNames), start(), StateSets.of(sets), false), options);
        try {
            int choice = 0;
            for (int state = 0; state < states.size(); state++) {
                double reward = rewards.ofState().applyAsDouble(state);
                if ((reward != 0 || loops.get(state)) && (choice == choices() || stateOf.getInt(choice) != state)) {
                    sink.pairReward(state, 0, reward);
                    sink.add(state, 0, state, 1, 1, 0, false);
                }
                for (; choice < choices() && stateOf.getInt(choice) == state; choice++) {
                    list(choice, placeOf[actionOf.getInt(choice)], reward, rewards, sink);
                }
            }
            return sink.build();
        } catch (InvalidModelException e) {
            int choice = IntStream.range(firstChoice(e.state()), choices())
                    .filter(each -> placeOf[actionOf.getInt(each)] == e.action())
                    .findFirst()
                    .orElse(0);
            String cause = String.valueOf(e.getMessage());
            long line = lineOf.getLong(choice);
            throw line == 0 ? new FileFault(file, cause) : new FileFault(file, line, cause);
        }
    }

    private StartDistribution start() {
        BitSet initial = sets.getOrDefault("init", new BitSet());
        double share = 1.0 / initial.cardinality();
        return initial.isEmpty()
                ? StartDistribution.unspecified()
                : StartDistribution.of(IntStream.range(0, initial.length())
                        .mapToDouble(state -> initial.get(state) ? share : 0)
                        .toArray());
    }

    private void list(int choice, int action, double stateReward, ChoiceRewards rewards, ModelSink sink) {
        int state = stateOf.getInt(choice);
        double choiceReward = rewards.ofChoice().applyAsDouble(choice);
        double shared = stateReward + (kind == RowKind.RATES ? 0 : choiceReward);
        if (shared != 0) {
            sink.pairReward(state, action, shared);
        }
        // A choice without transitions must still be declared, to be refused.
        if (firstTransition.getInt(choice) == endOf(choice)) {
            sink.pairReward(state, action, 0);
            sink.add(state, action, state, 0, 0, 0, false);
        }
        for (int at = firstTransition.getInt(choice); at < endOf(choice); at++) {
            sink.add(
                    state,
                    action,
                    targets.getInt(at),
                    probabilities.getDouble(at),
                    kind == RowKind.INTERVALS ? uppers.getDouble(at) : 0,
                    rewards.ofTransition().applyAsDouble(at) + (kind == RowKind.RATES ? choiceReward : 0),
                    false);
        }
    }

    /** Sorts the names if all are numbers, as a table's are, and returns the new place of each. */
    private int[] orderActions() {
        if (actionNames.stream().allMatch(name -> name.matches("0|[1-9]\\d{0,8}"))) {
            actionNames.sort(Comparator.comparingInt(Integer::parseInt));
        }
        int[] placeOf = new int[actionNames.size()];
        for (int place = 0; place < placeOf.length; place++) {
            placeOf[actionNumbers.getInt(actionNames.get(place))] = place;
        }
        return placeOf;
    }
}
