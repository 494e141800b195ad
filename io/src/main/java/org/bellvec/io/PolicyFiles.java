package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bellvec.io.registry.Formats;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.io.table.LabelColumns;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;

/**
 * Policies as CSV, in the model's own labels: {@code state,action}, with {@code step} (from 1) for a finite horizon and
 * {@code probability} for a random policy. A terminal state has an empty action. A state or action of named parts has a
 * column for each in place of its own. A name that ends in {@code .policy} is a {@link StandalonePolicy} instead. Thread-safe.
 */
public final class PolicyFiles {
    private PolicyFiles() {}

    /**
     * Reads a policy for the model.
     *
     * @throws InvalidFileException naming a missing state or an unavailable action
     */
    public static Policy read(Path file, Model model) throws IOException {
        return read(file, model, false);
    }

    /** A partial model was estimated from a log, which shows only some of the policy's states and pairs. */
    static Policy read(Path file, Model model, boolean partial) throws IOException {
        return PolicyFormat.holds(file)
                ? matching(file, stored -> new PolicyMatch(stored, model, partial).policy())
                : InvalidFileException.translating(() -> PolicyCsvReader.read(file, model, partial));
    }

    /** Reads a policy that stands alone, and blames the file if it does not fit. */
    static <T> T matching(Path file, Function<StandalonePolicy, T> match) throws IOException {
        StandalonePolicy stored = StandalonePolicy.read(file);
        try {
            return match.apply(stored);
        } catch (IllegalArgumentException e) {
            throw new InvalidFileException(file, String.valueOf(e.getMessage()));
        }
    }

    /** Writes a solution's policy, with each state's {@code value} beside it. */
    public static void write(Path file, Model model, Solution solution) throws IOException {
        if (Formats.namesPolicy(file)) {
            StandalonePolicy.of(model, solution).write(file);
        } else {
            write(file, model, List.of(solution), false);
        }
    }

    /**
     * Writes several solutions, one after another, with a first column {@code discount}. They must need the same other columns.
     * {@link #read} takes the rows of one.
     */
    public static void writeByDiscount(Path file, Model model, List<Solution> solutions) throws IOException {
        write(file, model, solutions, true);
    }

    private static void write(Path file, Model model, List<Solution> solutions, boolean byDiscount) throws IOException {
        Formats.requireTableName(file);
        solutions.forEach(solution -> requireSameStates(model, solution));
        if (solutions.stream()
                        .map(solution -> header(model, solution))
                        .distinct()
                        .count()
                != 1) {
            throw new IllegalArgumentException("One file takes one or more solutions that have the same columns");
        }
        CsvOutput.write(file, writer -> {
            writer.writeRecord(after(byDiscount, "discount", header(model, solutions.getFirst())));
            for (Solution solution : solutions) {
                String discount = Double.toString(solution.criterion().discount());
                listRows(model, solution, cells -> writer.writeRecord(after(byDiscount, discount, cells)));
            }
        });
    }

    static void requireSameStates(Model model, Solution solution) {
        if (solution.states() != model.states()) {
            throw new IllegalArgumentException(
                    "The solution has " + solution.states() + " states, and the model " + model.states());
        }
    }

    private static List<String> after(boolean wanted, String first, List<String> cells) {
        if (wanted) {
            cells.addFirst(first);
        }
        return cells;
    }

    private static List<String> header(Model model, Solution solution) {
        List<String> states = LabelColumns.states(model).names();
        return cells(solution, "step", states, LabelColumns.actions(model).names(), "probability", "value", "bias");
    }

    private static void listRows(Model model, Solution solution, Consumer<List<String>> rows) {
        Policy policy = solution.policy();
        LabelColumns states = LabelColumns.states(model);
        LabelColumns actions = LabelColumns.actions(model);
        for (int step = 0; step < solution.steps(); step++) {
            for (int state = 0; state < model.states(); state++) {
                String number = Integer.toString(step + 1);
                List<String> name = states.labels(state);
                String value = Double.toString(solution.value(step, state));
                String bias = solution.criterion().isAverage() ? Double.toString(solution.bias(state)) : "";
                if (model.actionCount(step, state) == 0) {
                    rows.accept(cells(solution, number, name, actions.labels(Policy.NO_ACTION), "", value, bias));
                }
                for (int action : possibleActions(model, policy, step, state)) {
                    List<String> label = actions.labels(action);
                    String chance = Double.toString(policy.probability(step, state, action));
                    rows.accept(cells(solution, number, name, label, chance, value, bias));
                }
            }
        }
    }

    private static List<Integer> possibleActions(Model model, Policy policy, int step, int state) {
        int count = model.actionCount(step, state);
        if (count > 0 && policy.isDeterministic()) {
            return List.of(policy.action(step, state));
        }
        List<Integer> actions = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int action = model.action(step, state, index);
            if (policy.probability(step, state, action) > 0) {
                actions.add(action);
            }
        }
        return actions;
    }

    /** Leaves out the columns that the solution has no use for. */
    private static List<String> cells(
            Solution solution,
            String step,
            List<String> state,
            List<String> action,
            String probability,
            String value,
            String bias) {
        List<String> cells = new ArrayList<>(state);
        cells.addAll(action);
        cells.replaceAll(CellText::escape);
        cells.addAll(solution.policy().isDeterministic() ? List.of(value) : List.of(probability, value));
        if (solution.criterion().horizon().isPresent()) {
            cells.addFirst(step);
        }
        if (solution.criterion().isAverage()) {
            cells.add(bias);
        }
        return cells;
    }
}
