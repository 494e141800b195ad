package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;
import org.bellvec.io.table.LabelTable;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;

/** The column of a table of transitions that gives, on a state's rows, the probability of starting there. */
final class StartColumn {
    static final Column COLUMN = Column.optional("start_probability");

    private final CsvTable table;
    private final int field;
    private final Int2DoubleOpenHashMap byLabel = new Int2DoubleOpenHashMap();

    StartColumn(CsvTable table, ModelColumns names) throws FileFault {
        this.table = table;
        field = table.indexOf(names.exactly(COLUMN));
    }

    /** −1 if the table has none. */
    int field() {
        return field;
    }

    /** The state is its id in the table of labels. */
    void readRow(int state) throws FileFault {
        if (field >= 0 && !table.isEmpty(field)) {
            double probability = table.probability(field);
            if (byLabel.getOrDefault(state, probability) != probability) {
                throw table.error("the start probability is " + probability + ", but it is " + byLabel.get(state)
                        + " on an earlier row of the same state");
            }
            byLabel.put(state, probability);
        }
    }

    /** Closes the model if it fails. */
    Model restart(Model model, LabelTable states) throws FileFault {
        if (byLabel.isEmpty()) {
            return model;
        }
        double[] probabilities = new double[model.states()];
        int[] place = states.order().placeOfId();
        byLabel.keySet().intStream().forEach(id -> probabilities[place[id]] = byLabel.get(id));
        try {
            return model.withStart(StartDistribution.of(probabilities));
        } catch (IllegalArgumentException e) {
            model.close();
            throw table.headerError("the column " + FileFault.quoted(table.name(field)) + ": " + e.getMessage());
        }
    }

    /** By state; or nothing, where a reader would start in the right state without the column. */
    static Int2DoubleMap toWrite(Model model) {
        StartDistribution start = model.start();
        Int2DoubleMap byState = new Int2DoubleOpenHashMap();
        if (start.size() == 1 && start.stateAt(0) == 0 && comesFirst(model)) {
            return byState;
        }
        for (int i = 0; i < start.size(); i++) {
            int state = start.stateAt(i);
            if (IntStream.range(0, model.steps().orElse(1)).allMatch(step -> model.actionCount(step, state) == 0)) {
                throw new IllegalArgumentException("CSV cannot hold a start in the terminal state '"
                        + model.stateLabels().name(state)
                        + "', which has no rows. Give another with --start, or write another format");
            }
            byState.put(state, start.probabilityAt(i));
        }
        return byState;
    }

    /** Whether a reader will number state 0 first. It goes by first appearance, or by value if all labels are integers. */
    private static boolean comesFirst(Model model) {
        Labels labels = model.stateLabels();
        if (!labels.isNumbered() && !IntStream.range(0, labels.size()).allMatch(i -> isInteger(labels.name(i)))) {
            return model.actionCount(0, 0) > 0 && !isInteger(labels.name(0));
        }
        BigInteger first = new BigInteger(labels.name(0));
        return (labels.isNumbered()
                        || IntStream.range(1, labels.size())
                                .allMatch(i -> new BigInteger(labels.name(i)).compareTo(first) > 0))
                && isMentioned(model);
    }

    /** Whether a row starts or ends in state 0. */
    private static boolean isMentioned(Model model) {
        boolean[] found = {false};
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; !found[0] && state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    found[0] |= state == 0;
                    model.forEachTransition(
                            step, state, model.action(step, state, slot), (next, _, _, _) -> found[0] |= next == 0);
                }
            }
        }
        return found[0];
    }

    private static boolean isInteger(String name) {
        return name.matches("[-+]?[0-9]+");
    }
}
