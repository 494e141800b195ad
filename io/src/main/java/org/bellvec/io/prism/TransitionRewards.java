package org.bellvec.io.prism;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.io.format.Tally;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.Lines;

/**
 * Finds the transition that each line of a reward file pays. Exports leave out rewards of 0, so where a choice repeats a target,
 * the file must have a line for every repeat, or for every repeat under the action that it names.
 */
final class TransitionRewards {
    private record Payment(int state, String action, double reward, long line) {}

    /** Places in {@link #byTarget}. */
    private record Repeats(int from, int to) {}

    private final Layout layout;
    private final ChoiceTable table;
    private final Tally paid;

    /** Each choice's transitions by target, and then as they came. */
    private final int[] byTarget;

    private final Map<Repeats, List<Payment>> waiting = new LinkedHashMap<>();

    TransitionRewards(Layout layout, ChoiceTable table, Tally paid) {
        this.layout = layout;
        this.table = table;
        this.paid = paid;
        byTarget = IntStream.range(0, table.transitions()).toArray();
        int[] spare = byTarget.clone();
        for (int choice = 0; choice < table.choices(); choice++) {
            IntArrays.mergeSort(
                    byTarget,
                    table.firstTransition(choice),
                    table.firstTransition(choice + 1),
                    (a, b) -> Integer.compare(table.target(a), table.target(b)),
                    spare);
        }
    }

    /** The choice is counted within its state, and the action is empty if the line names none. */
    void pay(Lines lines, int state, int number, int target, double reward, String action) throws FileFault {
        long choice = (long) table.firstChoice(state) + number;
        Repeats found = choice < table.firstChoice(state + 1)
                ? new Repeats(place((int) choice, target), place((int) choice, target + 1))
                : new Repeats(0, 0);
        if (found.from == found.to) {
            throw lines.error(layout.file().getFileName() + " has no such transition");
        }
        if (found.to - found.from == 1) {
            paid.add(byTarget[found.from], reward);
        } else {
            waiting.computeIfAbsent(found, _ -> new ArrayList<>())
                    .add(new Payment(state, layout.chain() ? action : "", reward, lines.line()));
        }
    }

    /** The first in the choice whose target is not below this one. */
    private int place(int choice, int target) {
        int low = table.firstTransition(choice);
        for (int high = table.firstTransition(choice + 1); low < high; ) {
            int middle = (low + high) >>> 1;
            if (table.target(byTarget[middle]) < target) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Pays the repeats, once the file has been read. */
    void finish(Path file) throws FileFault {
        for (Map.Entry<Repeats, List<Payment>> entry : waiting.entrySet()) {
            List<Integer> repeats = IntStream.range(entry.getKey().from, entry.getKey().to)
                    .mapToObj(place -> byTarget[place])
                    .toList();
            List<Payment> payments = entry.getValue();
            if (payments.stream().allMatch(payment -> payment.action.isEmpty())
                    || repeats.stream().allMatch(at -> layout.actions().get(at).isEmpty())) {
                payInOrder(file, repeats, payments);
                continue;
            }
            Map<String, List<Integer>> byAction =
                    repeats.stream().collect(Collectors.groupingBy(layout.actions()::get));
            for (List<Payment> named : payments.stream()
                    .collect(Collectors.groupingBy(Payment::action, LinkedHashMap::new, Collectors.toList()))
                    .values()) {
                payInOrder(file, byAction.getOrDefault(named.getFirst().action, List.of()), named);
            }
        }
    }

    private void payInOrder(Path file, List<Integer> repeats, List<Payment> payments) throws FileFault {
        Payment first = payments.getFirst();
        if (repeats.isEmpty()) {
            throw new FileFault(
                    file, first.line, layout.file().getFileName() + " has no such transition under that action");
        }
        if (payments.size() == repeats.size()) {
            for (int i = 0; i < repeats.size(); i++) {
                paid.add(repeats.get(i), payments.get(i).reward);
            }
        } else if (payments.stream().anyMatch(payment -> payment.reward != 0)) {
            throw new FileFault(
                    file,
                    first.line,
                    layout.file().getFileName() + " has " + repeats.size() + " such transitions from state "
                            + first.state
                            + " to " + table.target(repeats.getFirst()) + ", and this file has rewards for "
                            + payments.size()
                            + ", so it cannot say which pays. Give each a line, in the same order and with 0 if it pays"
                            + " nothing, or export the model as .umb");
        }
    }
}
