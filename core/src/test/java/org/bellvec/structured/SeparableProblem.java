package org.bellvec.structured;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.testing.Table;

/**
 * A random problem with several parts of the action that are loosely linked, both as a statement and multiplied out by brute force. Each
 * seed switches features on at random. All numbers are short binary fractions, so the two agree exactly.
 *
 * <p>Variables are numbered: the step, a chain, and then for each unit its state, action, post-decision value and shock.
 */
final class SeparableProblem implements StructuredProblem {
    private static final int STEP = 0;
    private static final int CHAIN = 1;
    private static final double[] NOISE = {0.25, 0.75};

    private interface Fn {
        double of(IntToDoubleFunction values);
    }

    final int steps;
    private final Random random;
    private final int units;
    private final int[] sizes;
    private final List<Fn> posts = new ArrayList<>();
    private final List<Fn> moves = new ArrayList<>();
    private final List<Fn> conditions = new ArrayList<>();
    private final List<Fn> terms = new ArrayList<>();
    private final List<Fn> randomTerms = new ArrayList<>();
    private final Fn terminal;
    private final Fn possible;

    SeparableProblem(int seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        steps = random.nextInt(3) == 0 ? 3 : 0;
        units = 3 + random.nextInt(2);
        sizes = new int[2 + 4 * units];
        Arrays.setAll(
                sizes, v -> v == CHAIN ? 1 + random.nextInt(9) : v % 4 == 1 || units > 3 ? 2 : 2 + random.nextInt(2));
        sizes[state(0)] = 3;
        for (int unit = 0; unit < units; unit++) {
            addUnit(unit);
        }
        Fn taken = sum(unit -> state(unit) + 1);
        Fn held = sum(unit -> state(unit) + 2);
        maybe(terms, v -> taken.of(v) > 0 ? -1.5 : 0);
        maybe(terms, v -> taken.of(v) * v.applyAsDouble(CHAIN) / 8);
        maybe(terms, v -> -Math.abs(held.of(v) - 2));
        maybe(terms, scramble(9, state(0), state(1), state(2), CHAIN));
        maybe(terms, scramble(5, state(1), sometimes(STEP)));
        maybe(conditions, v -> taken.of(v) <= 2 ? 1 : 0);
        maybe(conditions, v -> held.of(v) <= 3 ? 1 : 0);
        terminal = random.nextInt(3) == 0 ? scramble(7, state(1), state(2), CHAIN) : _ -> 1;
        possible = random.nextInt(3) == 0
                ? v -> v.applyAsDouble(state(0)) < 2 || v.applyAsDouble(state(1)) == 0 ? 1 : 0
                : _ -> 1;
    }

    private static int state(int unit) {
        return 2 + 4 * unit;
    }

    /** Action 0 is always allowed, and leads to the post-decision value 0. One that is not allowed leads off the points. */
    private void addUnit(int unit) {
        int action = state(unit) + 1;
        int post = action + 1;
        int shock = post + 1;
        boolean halves = random.nextInt(6) == 0;
        int other = unit + 1 < units && random.nextInt(4) == 0 ? action + 4 : -1;
        Fn place = scramble(halves ? 2 * sizes[post] - 1 : sizes[post], state(unit), action, other);
        Fn refusal = random.nextBoolean() ? scramble(3, state(unit), action, sometimes(STEP)) : _ -> 1;
        Fn allowed = v -> v.applyAsDouble(action) == 0 ? 1 : refusal.of(v);
        conditions.add(allowed);
        posts.add(v -> v.applyAsDouble(action) == 0 ? 0 : allowed.of(v) == 0 ? -7 : place.of(v) / (halves ? 2 : 1));
        Fn unnamed = scramble(2, state(unit), action);
        Fn drawn = scramble(2, shock, sometimes(STEP));
        moves.add(
                random.nextInt(5) == 0
                        ? scramble(2, state(unit), sometimes(STEP))
                        : random.nextInt(3) == 0
                                ? v -> drawn.of(v) * unnamed.of(v)
                                : scramble(2, shock, post, sometimes(STEP), sometimes(CHAIN)));
        Fn paid = scramble(13, action, sometimes(state(unit)), sometimes(CHAIN), sometimes(STEP));
        terms.add(v -> allowed.of(v) == 0 ? Double.NaN : paid.of(v) / 4 - 1);
        maybe(randomTerms, scramble(5, shock, post, sometimes(STEP)));
    }

    private void maybe(List<Fn> list, Fn formula) {
        if (random.nextInt(3) == 0) {
            list.add(formula);
        }
    }

    private int sometimes(int variable) {
        return random.nextInt(3) == 0 && (variable != STEP || steps > 0) ? variable : -1;
    }

    private Fn sum(IntUnaryOperator variableOfUnit) {
        return v -> IntStream.range(0, units).map(variableOfUnit).mapToDouble(v).sum();
    }

    private Fn scramble(int range, int... reads) {
        long salt = random.nextLong();
        return v -> {
            long hash = salt;
            for (int read : reads) {
                hash = (hash + (read < 0 ? 0 : (long) v.applyAsDouble(read))) * 0x9e3779b97f4a7c15L;
                hash ^= hash >>> 29;
            }
            return Math.floorMod(hash, range);
        };
    }

    private double chain(int from, int to) {
        return (to == from ? 0.5 : 0) + (to == (from + 1) % sizes[CHAIN] ? 0.375 : 0) + (to == 0 ? 0.125 : 0);
    }

    @Override
    public void define(ProblemBuilder problem) {
        Variable[] variables = new Variable[sizes.length];
        Function<Fn, Formula> stated = formula -> at -> formula.of(v -> at.get(variables[v]));
        IntFunction<Points> grid = v -> Points.evenlySpaced(0, sizes[v] - 1, sizes[v]);
        variables[STEP] = steps > 0 ? problem.step(steps) : null;
        double[][] rows = new double[sizes[CHAIN]][sizes[CHAIN]];
        IntStream.range(0, rows.length).forEach(from -> Arrays.setAll(rows[from], to -> chain(from, to)));
        variables[CHAIN] = problem.state("chain", MarkovChain.of(grid.apply(CHAIN), rows));
        for (int v = 2; v < sizes.length; v += 4) {
            variables[v] = problem.state("x" + v, grid.apply(v));
            variables[v + 1] = problem.action("a" + v, grid.apply(v + 1));
        }
        for (int unit = 0, v = 2; unit < units; unit++, v += 4) {
            variables[v + 2] = problem.postDecision("p" + v, grid.apply(v + 2), stated.apply(posts.get(unit)));
            variables[v + 3] = problem.shock("e" + v, Distribution.of(Points.range(0, 1), NOISE));
            problem.next(variables[v], stated.apply(moves.get(unit)));
        }
        conditions.forEach(
                condition -> problem.allow(at -> stated.apply(condition).of(at) != 0));
        Stream.concat(terms.stream(), randomTerms.stream()).map(stated).forEach(problem::reward);
        problem.namedReward("first", stated.apply(terms.getFirst()));
        problem.terminal(at -> stated.apply(terminal).of(at) == 0);
        problem.possible(at -> stated.apply(possible).of(at) != 0);
    }

    /** All combinations of these variables, with the first changing fastest and the others as in the start. */
    private List<double[]> combinations(double[] start, IntStream variables) {
        List<double[]> all = List.of(start);
        for (int variable : variables.toArray()) {
            List<double[]> before = all;
            all = new ArrayList<>();
            for (int point = 0; point < sizes[variable]; point++) {
                for (double[] values : before) {
                    all.add(values.clone());
                    all.getLast()[variable] = point;
                }
            }
        }
        return all;
    }

    private IntStream ofUnits(int offset) {
        return IntStream.range(0, units).map(unit -> state(unit) + offset);
    }

    /** It pays the problem's rewards, or its first term alone. */
    Table table(boolean whole) {
        List<double[]> states =
                combinations(new double[sizes.length], IntStream.concat(IntStream.of(CHAIN), ofUnits(0))).stream()
                        .filter(values -> possible.of(v -> values[v]) != 0)
                        .toList();
        Table table = new Table(states.size(), ofUnits(1).map(v -> sizes[v]).reduce(1, (a, b) -> a * b), steps);
        for (int step = 0; step < Math.max(1, steps); step++) {
            for (int state = 0; state < states.size(); state++) {
                states.get(state)[STEP] = step;
                List<double[]> pairs = combinations(states.get(state), ofUnits(1));
                for (int action = 0; action < pairs.size(); action++) {
                    double[] pair = pairs.get(action);
                    IntStream.range(0, units)
                            .forEach(unit ->
                                    pair[state(unit) + 2] = posts.get(unit).of(v -> pair[v]));
                    if (terminal.of(v -> pair[v]) != 0
                            && conditions.stream().allMatch(rule -> rule.of(v -> pair[v]) != 0)) {
                        for (Table.Outcome outcome : row(pair, states, whole)) {
                            table.add(step, state, action, outcome);
                        }
                    }
                }
            }
        }
        return table;
    }

    private List<Table.Outcome> row(double[] pair, List<double[]> states, boolean whole) {
        double reward = terms.stream()
                .limit(whole ? terms.size() : 1)
                .mapToDouble(term -> term.of(v -> pair[v]))
                .sum();
        double[][] chances = new double[units][3];
        for (int unit = 0; unit < units; unit++) {
            int post = state(unit) + 2;
            for (double[] drawn : combinations(pair, IntStream.of(post, post + 1))) {
                double chance = Math.max(0, 1 - Math.abs(drawn[post] - pair[post])) * NOISE[(int) drawn[post + 1]];
                chances[unit][(int) moves.get(unit).of(v -> drawn[v])] += chance;
            }
        }
        for (Fn term : whole ? randomTerms : List.<Fn>of()) {
            int[] post = {0};
            term.of(v -> post[0] = v % 4 == 0 && v > 0 ? v : post[0]);
            for (double[] drawn : combinations(pair, IntStream.of(post[0], post[0] + 1))) {
                reward += Math.max(0, 1 - Math.abs(drawn[post[0]] - pair[post[0]]))
                        * NOISE[(int) drawn[post[0] + 1]]
                        * term.of(v -> drawn[v]);
            }
        }
        List<Table.Outcome> row = new ArrayList<>();
        for (int target = 0; target < states.size(); target++) {
            double[] next = states.get(target);
            double chance = chain((int) pair[CHAIN], (int) next[CHAIN]);
            for (int unit = 0; unit < units; unit++) {
                chance *= chances[unit][(int) next[state(unit)]];
            }
            if (chance > 0) {
                row.add(new Table.Outcome(target, chance, reward, false));
            }
        }
        return row;
    }
}
