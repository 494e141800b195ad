package org.bellvec.structured.events;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Model;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.Blas;
import org.bellvec.structured.batch.ActionRuns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.model.Statement;

/**
 * A problem's events, tabulated. A pair's row is a sum over groups of parts of the action, so the table holds each group's options and
 * never their combinations. Immutable.
 */
public final class EventTable {
    static final int BLOCK = 1024;

    final Statement statement;
    final List<Group> groups = new ArrayList<>();

    /** By block, group and option. */
    final Option[][][] options;

    /** A power of two, and at least twice the rate of leaving any state. */
    final double uniformRate;

    /** Of any pair, with the one that stays. */
    final int longestRow;

    final long moves;
    final List<Axis> splitting;
    private final List<String> names;

    /** Each group of parts has its runs. The names are those of all rewards. */
    public EventTable(
            Statement statement, List<List<Axis>> parts, List<ActionRuns> runs, List<String> names, Tasks tasks) {
        this.statement = statement;
        this.names = names;
        Pairs pairs = statement.pairs();
        groups.add(Group.of(pairs, List.of(), ActionRuns.every(1, 1), names));
        for (int group = 0; group < parts.size(); group++) {
            groups.add(Group.of(pairs, parts.get(group), runs.get(group), names));
        }
        double events = groups.stream()
                .mapToDouble(group -> (double) group.options() * group.events().size())
                .sum();
        options = new Option[Math.ceilDiv(pairs.states.size(), BLOCK)][groups.size()][];
        Set<Axis> split = ConcurrentHashMap.newKeySet();
        double fastest = Collections.max(tasks.map(
                "Tabulating",
                options.length,
                8 * BLOCK * events,
                () -> new OptionMaker(statement, names, split),
                (maker, from, to) -> IntStream.range(from, to)
                        .mapToDouble(block -> fill(block, maker))
                        .max()
                        .orElseThrow()));
        uniformRate = fastest == 0 ? 1 : Math.scalb(4.0, Math.getExponent(Math.nextDown(fastest)));
        splitting = Definition.inOrder(split.stream());
        longestRow = 1
                + Stream.of(options)
                        .mapToInt(block -> Stream.of(block)
                                .mapToInt(group -> Stream.of(group)
                                        .mapToInt(option -> option.moves().length)
                                        .max()
                                        .orElseThrow())
                                .sum())
                        .max()
                        .orElseThrow();
        moves = Stream.of(options)
                        .flatMap(Stream::of)
                        .flatMap(Stream::of)
                        .mapToLong(option -> option.moves().length + 1L)
                        .sum()
                * pairs.states.size()
                / options.length;
    }

    /** Returns the block's highest rate of leaving. */
    private double fill(int block, OptionMaker maker) {
        double[] fastest = new double[BLOCK];
        double[] ofGroup = new double[BLOCK];
        double[] leaving = new double[BLOCK];
        for (int group = 0; group < groups.size(); group++) {
            options[block][group] = new Option[groups.get(group).options()];
            Arrays.fill(ofGroup, 0);
            for (int option = 0; option < options[block][group].length; option++) {
                options[block][group][option] = maker.make(block, groups.get(group), option);
                Arrays.fill(leaving, 0);
                for (Option.Move move : options[block][group][option].moves()) {
                    Blas.addScaled(leaving, 1, move.rates(), 0, move.rates().length);
                }
                raise(ofGroup, leaving);
            }
            Blas.addScaled(fastest, 1, ofGroup, 0, BLOCK);
        }
        return Blas.largest(fastest, 0, BLOCK);
    }

    private static void raise(double[] highest, double[] rates) {
        for (int row = 0; row < BLOCK; row++) {
            highest[row] = Math.max(highest[row], rates[row]);
        }
    }

    public Model paying(String name) {
        return new EventModel(this, name, names.indexOf(name));
    }

    Option option(int group, int state, int action) {
        return options[state / BLOCK][group][groups.get(group).optionOf(action)];
    }

    int rows(int block) {
        return Math.min(BLOCK, statement.pairs().states.size() - block * BLOCK);
    }

    /** For the backup of the rewards with this index. */
    RowFacts facts(int name) {
        double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 0};
        for (int block = 0; block < options.length; block++) {
            for (int row = 0; row < rows(block); row++) {
                if (!statement.allowed().isTerminal(block * BLOCK + row)) {
                    widen(options[block], name, row, range);
                }
            }
        }
        boolean acts = range[0] <= range[1];
        return new RowFacts(
                        2 * longestRow + 2,
                        2 * ROUNDOFF,
                        acts ? range[0] + 0.0 : 0,
                        acts ? range[1] + 0.0 : 0,
                        0,
                        statement.allowed().canEnd())
                .withTermsApart(3 * groups.size(), range[2], range[3]);
    }

    /** The range holds the lowest and the highest sum, and the largest sums of positive and of negative terms. */
    private static void widen(Option[][] block, int name, int row, double[] range) {
        double lowest = 0;
        double highest = 0;
        double positive = 0;
        double negative = 0;
        for (Option[] group : block) {
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (Option option : group) {
                double paid = option.rewards()[name][row];
                low = paid < low ? paid : low;
                high = paid > high ? paid : high;
            }
            lowest += low;
            highest += high;
            positive += Math.max(0, high);
            negative += Math.max(0, -low);
        }
        range[0] = Math.min(range[0], lowest);
        range[1] = Math.max(range[1], highest);
        range[2] = Math.max(range[2], positive);
        range[3] = Math.max(range[3], negative);
    }

    long fingerprint(int name) {
        long hash = Double.doubleToLongBits(uniformRate);
        for (Option option :
                Stream.of(options).flatMap(Stream::of).flatMap(Stream::of).toList()) {
            hash = RandomStream.key(hash, Arrays.hashCode(option.rewards()[name]));
            for (Option.Move move : option.moves()) {
                hash = RandomStream.key(
                        hash, ((long) Arrays.hashCode(move.targets()) << 32) ^ Arrays.hashCode(move.rates()));
            }
        }
        return hash;
    }
}
