package org.bellvec.offline;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bellvec.model.Labels;

/** A log whose states are points. Unlike a {@link TransitionLog}, it holds every row. */
public final class NumericLog {
    /**
     * A logged step. Its arrays are not copied, so leave them as they are.
     *
     * @param state where the action was taken
     * @param action the action
     * @param reward what it paid
     * @param next where it led
     * @param done whether the episode really ended there
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Row(double[] state, int action, double reward, double[] next, boolean done) {}

    private final List<String> coordinates;
    private final Labels actions;
    private final List<Row> rows;
    private final List<double[]> starts;
    private final boolean holdsCosts;

    private NumericLog(
            List<String> coordinates, Labels actions, List<Row> rows, List<double[]> starts, boolean holdsCosts) {
        this.coordinates = List.copyOf(coordinates);
        this.actions = actions;
        this.rows = List.copyOf(rows);
        this.starts = List.copyOf(starts);
        this.holdsCosts = holdsCosts;
        if (rows.isEmpty() || starts.isEmpty()) {
            throw new IllegalArgumentException("A log needs a step and a start");
        }
        for (Row row : rows) {
            if (row.state.length != coordinates.size()
                    || row.next.length != coordinates.size()
                    || row.action < 0
                    || row.action >= actions.size()) {
                throw new IllegalArgumentException("Every row needs states of " + coordinates.size()
                        + " numbers, and one of the " + actions.size() + " actions");
            }
        }
    }

    /** Copies the lists, and checks the rows against the names. The arguments are the accessors' results. */
    public static NumericLog of(
            List<String> coordinates, Labels actions, List<Row> rows, List<double[]> starts, boolean holdsCosts) {
        return new NumericLog(coordinates, actions, rows, starts, holdsCosts);
    }

    /** The names of a state's numbers. */
    public List<String> coordinates() {
        return coordinates;
    }

    /** The names of the actions. */
    public Labels actions() {
        return actions;
    }

    /** The steps, in the order in which they were taken. */
    public List<Row> rows() {
        return rows;
    }

    /** The states whose mean value is asked for. */
    public List<double[]> starts() {
        return starts;
    }

    /** Whether the rewards are costs, which must be minimised. */
    public boolean holdsCosts() {
        return holdsCosts;
    }

    /** The same log, with the value measured from one state. */
    public NumericLog withStart(double[] state) {
        return new NumericLog(coordinates, actions, rows, List.of(state.clone()), holdsCosts);
    }

    /** The same log, whose rewards may be maximised although they are called costs. */
    public NumericLog withCostsAsGains() {
        return new NumericLog(coordinates, actions, rows, starts, false);
    }

    /** The low end of each coordinate, for a feature map. */
    public double[] lowest() {
        return byCoordinate(values -> values.min().orElseThrow());
    }

    /** The high end of each coordinate. */
    public double[] highest() {
        return byCoordinate(values -> values.max().orElseThrow());
    }

    private double[] byCoordinate(ToDoubleFunction<DoubleStream> end) {
        return IntStream.range(0, coordinates.size())
                .mapToDouble(i -> end.applyAsDouble(DoubleStream.concat(
                        rows.stream().mapToDouble(row -> row.state[i]),
                        rows.stream().mapToDouble(row -> row.next[i]))))
                .toArray();
    }
}
