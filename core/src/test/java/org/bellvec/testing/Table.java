package org.bellvec.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;

/** A model as plain lists: what the oracles read, and what is handed to the builder. */
public final class Table {
    public record Outcome(int next, double probability, double reward, boolean done) {}

    public final int states;
    public final int actions;
    private final boolean stationary;
    private final List<List<SortedMap<Integer, List<Outcome>>>> rows = new ArrayList<>();

    /** A step count of 0 makes a stationary table. */
    public Table(int states, int actions, int steps) {
        this.states = states;
        this.actions = actions;
        stationary = steps == 0;
        for (int step = 0; step < Math.max(1, steps); step++) {
            rows.add(new ArrayList<>());
            for (int state = 0; state < states; state++) {
                rows.get(step).add(new TreeMap<>());
            }
        }
    }

    public SortedMap<Integer, List<Outcome>> rows(int step, int state) {
        return rows.get(stationary ? 0 : step).get(state);
    }

    public Table add(int step, int state, int action, Outcome outcome) {
        rows(step, state).computeIfAbsent(action, _ -> new ArrayList<>()).add(outcome);
        return this;
    }

    /** Draws a table whose shape varies with the seed: ragged, banded, dense, with endings, repeats and ties. */
    public static Table random(long seed, int mostStates, int mostActions, int steps) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        Table table = new Table(1 + random.nextInt(mostStates), 1 + random.nextInt(mostActions), steps);
        int shape = random.nextInt(5);
        boolean ragged = random.nextBoolean();
        boolean ends = random.nextInt(3) == 0;
        boolean byOutcome = random.nextInt(3) == 0;
        double scale = random.nextInt(4) == 0 ? 1000 : 1;
        for (int step = 0; step < table.rows.size(); step++) {
            for (int state = 0; state < table.states; state++) {
                boolean terminal = ends && state > 0 && random.nextInt(12) == 0;
                for (int action = 0; action < table.actions && !terminal; action++) {
                    boolean mustExist = action == table.actions - 1
                            && table.rows(step, state).isEmpty();
                    if (ragged && !mustExist && random.nextInt(3) == 0) {
                        continue;
                    }
                    int[] nexts = successors(random, shape, table.states, state, action);
                    // The banded shape repeats its probabilities from state to state, as a stencil does.
                    Random source = shape == 1 ? new Random(seed + action) : random;
                    double[] weights = source.doubles(nexts.length, 0.05, 1).toArray();
                    double total = Arrays.stream(weights).sum();
                    double reward = scale * (random.nextInt(9) - 3) / 4;
                    for (int i = 0; i < nexts.length; i++) {
                        double paid = byOutcome ? scale * random.nextGaussian() : reward;
                        boolean done = ends && shape != 1 && random.nextInt(10) == 0;
                        table.add(step, state, action, new Outcome(nexts[i], weights[i] / total, paid, done));
                    }
                }
            }
        }
        return table;
    }

    private static int[] successors(Random random, int shape, int states, int state, int action) {
        return switch (shape) {
            case 0 -> random.ints(1 + random.nextInt(4), 0, states).toArray();
            case 1 -> new int[] {0, Math.max(0, state - 1 - action), Math.min(states - 1, state + 1)};
            case 2 -> IntStream.range(0, states).toArray();
            case 3 ->
                random.ints(random.nextInt(15) == 0 ? 2 * states : 1, 0, states).toArray();
            default -> new int[] {(state + 1 + action) % states};
        };
    }

    /** Gives the rows to the builder in a shuffled order. */
    public Model toModel() {
        ModelBuilder builder = ModelBuilder.of(states, actions);
        List<Runnable> calls = new ArrayList<>();
        for (int i = 0; i < rows.size() * states; i++) {
            int step = i / states;
            int state = i % states;
            rows(step, state)
                    .forEach((action, outcomes) -> outcomes.forEach(outcome -> calls.add(() -> {
                        if (!stationary) {
                            builder.step(step);
                        }
                        if (outcome.done()) {
                            builder.ending(state, action, outcome.next(), outcome.probability(), outcome.reward());
                        } else {
                            builder.transition(state, action, outcome.next(), outcome.probability(), outcome.reward());
                        }
                    })));
        }
        Collections.shuffle(calls, new Random(1));
        calls.forEach(Runnable::run);
        return builder.build();
    }

    /** A random policy's probabilities, with some zeros. */
    public double[][] randomChances(int step, Random random) {
        double[][] chances = new double[states][actions];
        for (int state = 0; state < states; state++) {
            double total = 0;
            for (int action : rows(step, state).keySet()) {
                chances[state][action] = total > 0 && random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(9);
                total += chances[state][action];
            }
            for (int action : rows(step, state).keySet()) {
                chances[state][action] /= total;
            }
        }
        return chances;
    }
}
