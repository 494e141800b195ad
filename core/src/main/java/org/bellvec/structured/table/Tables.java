package org.bellvec.structured.table;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Axis.Kind;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.jspecify.annotations.Nullable;

/** Tabulates formulas without shocks where their tables are small beside the values, and keeps those of the computed variables. */
public final class Tables {
    /** Any table may have this many entries at a step, and eight times as many in all. */
    private static final double SMALL = 1 << 22;

    /** For an entry, with what is made of it. */
    private static final double BYTES = 32;

    /** An exception takes as long as thousands of calls, so a table with more of them in a task is given up. */
    private static final int MOST_THROWN = 256;

    /** It lacks the variables whose tables would be too large. */
    public final Map<Axis, Link> links = new LinkedHashMap<>();

    private final Pairs pairs;
    private final Definition definition;
    private final Tasks tasks;

    public Tables(Pairs pairs, Tasks tasks) {
        this.pairs = pairs;
        this.tasks = tasks;
        definition = pairs.definition;
        for (Axis variable : definition.computedBeforeShocks()) {
            Rule rule = definition.ruleOf(variable);
            Table table = over(definition.scopeOf(List.of(rule)), rule);
            if (table != null) {
                pairs.take("The problem", 12.0 * table.space().size());
                links.put(variable, Link.of(variable, table));
                pairs.lookUp(variable, table.space(), table.values());
            }
        }
    }

    /** Whether an array over these axes has at most so many entries for each state, or is small anyway. */
    public static boolean fits(Pairs pairs, List<Axis> axes, double perState) {
        return fits(pairs, axes, 1, perState);
    }

    /** The same for so many entries at each combination. */
    public static boolean fits(Pairs pairs, List<Axis> axes, double each, double perState) {
        double size = each * Space.count(axes);
        double most = Math.max(SMALL, perState * pairs.states.size());
        return size <= Math.min(most * Space.count(Space.only(Kind.STEP, axes)), Math.min(8 * most, 0x1p30))
                && pairs.canSpare(BYTES * size);
    }

    /** A state's actions are then side by side in a table, and the step changes last. */
    public static Space actionsFirst(List<Axis> axes) {
        return new Space(axes.stream()
                .sorted(Comparator.comparingInt(axis -> axis.kind == Kind.ACTION ? 0 : axis.kind == Kind.STEP ? 2 : 1))
                .toList());
    }

    /** Over the given variables behind the rule or, if that is much larger, over the exact post-decision values that it reads. */
    public @Nullable Table of(Rule rule) {
        List<Axis> given = definition.scopeOf(List.of(rule));
        boolean exact = rule.inputs().stream()
                .allMatch(input -> input.isGiven()
                        || (links.containsKey(input) && links.get(input).isExact()));
        boolean shares = Space.count(given) > Math.max(pairs.states.size(), 4 * Space.count(rule.inputs()));
        return over(exact && shares && Space.only(Kind.ACTION, given).size() > 1 ? rule.inputs() : given, rule);
    }

    private @Nullable Table over(List<Axis> axes, Rule rule) {
        if (!fits(pairs, axes, 4)) {
            return null;
        }
        Space space = actionsFirst(axes);
        double[] values = new double[space.size()];
        List<Boolean> complete = tasks.map(
                "Tabulating", space.size(), 8, () -> new Columns(definition, Columns.ROWS), (columns, from, to) -> {
                    double[] out = new double[Columns.ROWS];
                    int thrown = 0;
                    for (int point = from; point < to && thrown <= MOST_THROWN; point += Columns.ROWS) {
                        int rows = Math.min(to - point, Columns.ROWS);
                        columns.fill(space, point, rows);
                        thrown += evaluate(rule, axes, columns, rows, out);
                        System.arraycopy(out, 0, values, point, rows);
                    }
                    return thrown <= MOST_THROWN;
                });
        if (complete.contains(false)) {
            return null;
        }
        pairs.take("The problem", (double) Double.BYTES * space.size());
        return new Table(space, values);
    }

    private int evaluate(Rule rule, List<Axis> known, Columns columns, int rows, double[] out) {
        int thrown = 0;
        for (Axis input : rule.inputs()) {
            if (!known.contains(input)) {
                thrown += evaluate(definition.ruleOf(input), known, columns, rows, columns.of(input));
            }
        }
        return thrown + columns.evaluate(rule, rows, out);
    }
}
