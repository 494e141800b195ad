package org.bellvec.io;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;

/** A small random model with endings, terminal states and repeats, as a table and as what a builder makes of each reward alone. */
final class RandomRows {
    enum Kind {
        PLAIN,
        BY_STEP,
        INTERVALS,
        RATES
    }

    static final int STEPS = 3;

    /** What each of the {@link #rewards} pays, and then 1, which counts steps. */
    private record Row(int step, int state, int action, int next, double weight, boolean done, List<Integer> paid) {}

    final Kind kind;
    final boolean costs;
    final List<String> rewards;
    final List<String> states;
    final List<String> actions;
    final StartDistribution start;
    final BitSet goal = new BitSet();

    /** Whether each pair pays the same whatever happens. */
    final boolean paysByPair;

    /** The states from this one on are terminal. */
    final int live;

    private final List<Row> rows = new ArrayList<>();

    RandomRows(Kind kind, Random random) {
        this.kind = kind;
        costs = random.nextBoolean();
        rewards = List.of(costs ? "cost" : "reward", "wear", "loss");
        paysByPair = random.nextInt(kind == Kind.INTERVALS ? 2 : 5) == 0;
        live = random.nextInt(2, 5);
        int size = live + random.nextInt(3);
        states = names(size, "état ", random);
        actions = names(2, random.nextBoolean() ? "go" : "go by ", random);
        for (int step = 0; step < (kind == Kind.BY_STEP ? STEPS : 1); step++) {
            for (int state = 0; state < live; state++) {
                int lacking = state == 0 ? -1 : random.nextInt(4);
                for (int action = 0; action < actions.size(); action++) {
                    if (action != lacking) {
                        addPair(step, state, action, random);
                    }
                }
            }
        }
        goal.set(random.nextInt(size));
        goal.set(random.nextInt(size));
        start = switch (random.nextInt(3)) {
            case 0 -> StartDistribution.at(random.nextInt(live));
            case 1 -> StartDistribution.of(new int[] {0, live - 1}, new double[] {0.5, 0.5});
            default -> StartDistribution.of(new int[] {0, live - 1}, new double[] {0.1, 0.9});
        };
    }

    /** Numbers from 0, numbers from 1 in any order, or text. */
    private static List<String> names(int count, String text, Random random) {
        int form = random.nextInt(3);
        List<String> names = IntStream.range(0, count)
                .mapToObj(i -> form == 2 ? text + i : Integer.toString(i + form))
                .collect(Collectors.toCollection(ArrayList::new));
        if (form == 1) {
            Collections.shuffle(names, random);
        }
        return names;
    }

    /** The first pair leads to each terminal state, so that a table mentions them. */
    private void addPair(int step, int state, int action, Random random) {
        int[] weights = random.ints(random.nextInt(2, 5), 1, 9).toArray();
        double sum = kind == Kind.RATES ? 4 : IntStream.of(weights).sum();
        int[] base = random.ints(rewards.size(), 0, 4).toArray();
        int[] spread = random.ints(rewards.size(), 0, paysByPair ? 1 : 2).toArray();
        for (int i = 0; i < weights.length; i++) {
            int next = state + action == 0 && live + i < states.size() ? live + i : random.nextInt(states.size());
            List<Integer> paid = IntStream.rangeClosed(0, rewards.size())
                    .mapToObj(r -> r == rewards.size() ? 1 : base[r] + spread[r] * random.nextInt(50))
                    .toList();
            rows.add(new Row(step, state, action, next, weights[i] / sum, random.nextInt(6) == 0, paid));
        }
    }

    private static double lower(Row row) {
        return row.weight / 2;
    }

    private static double upper(Row row) {
        return Math.min(1, row.weight * 1.25);
    }

    String table() {
        String weight = kind == Kind.RATES ? "rate" : kind == Kind.INTERVALS ? "lower,upper" : "probability";
        StringBuilder text =
                new StringBuilder("state,action,next_state,done," + weight + "," + String.join(",", rewards));
        text.append(kind == Kind.BY_STEP ? ",step\n" : "\n");
        for (Row row : rows) {
            text.append(String.join(",", states.get(row.state), actions.get(row.action), states.get(row.next)));
            text.append("," + row.done + "," + (kind == Kind.INTERVALS ? lower(row) + "," + upper(row) : row.weight));
            row.paid.subList(0, rewards.size()).forEach(paid -> text.append("," + paid));
            text.append(kind == Kind.BY_STEP ? "," + row.step + "\n" : "\n");
        }
        return text.toString();
    }

    /** The index past the last of the {@link #rewards} stands for {@code steps}. */
    Model paying(int index) {
        Labels stateLabels = Labels.of(states);
        Labels actionLabels = Labels.of(actions);
        StateSets sets = StateSets.of(Map.of("goal", goal));
        boolean holdsCosts = costs && index == 0;
        return switch (kind) {
            case RATES ->
                rates(RateModelBuilder.of(states.size(), actions.size()), index)
                        .stateLabels(stateLabels)
                        .actionLabels(actionLabels)
                        .stateSets(sets)
                        .start(start)
                        .holdsCosts(holdsCosts)
                        .build();
            case INTERVALS ->
                intervals(IntervalModelBuilder.of(states.size(), actions.size()), index)
                        .stateLabels(stateLabels)
                        .actionLabels(actionLabels)
                        .stateSets(sets)
                        .start(start)
                        .holdsCosts(holdsCosts)
                        .build();
            case PLAIN, BY_STEP ->
                probabilities(ModelBuilder.of(states.size(), actions.size()), index)
                        .stateLabels(stateLabels)
                        .actionLabels(actionLabels)
                        .stateSets(sets)
                        .start(start)
                        .holdsCosts(holdsCosts)
                        .build();
        };
    }

    private ModelBuilder probabilities(ModelBuilder builder, int index) {
        for (Row row : rows) {
            if (kind == Kind.BY_STEP) {
                builder.step(row.step);
            }
            if (row.done) {
                builder.ending(row.state, row.action, row.next, row.weight, row.paid.get(index));
            } else {
                builder.transition(row.state, row.action, row.next, row.weight, row.paid.get(index));
            }
        }
        return builder;
    }

    private IntervalModelBuilder intervals(IntervalModelBuilder builder, int index) {
        for (Row row : rows) {
            if (row.done) {
                builder.ending(row.state, row.action, row.next, lower(row), upper(row), row.paid.get(index));
            } else {
                builder.transition(row.state, row.action, row.next, lower(row), upper(row), row.paid.get(index));
            }
        }
        return builder;
    }

    private RateModelBuilder rates(RateModelBuilder builder, int index) {
        boolean time = index == rewards.size();
        rows.stream()
                .filter(_ -> time)
                .map(row -> List.of(row.state, row.action))
                .distinct()
                .forEach(pair -> builder.rewardRate(pair.get(0), pair.get(1), 1));
        for (Row row : rows) {
            double paid = time ? 0 : row.paid.get(index);
            if (row.done) {
                builder.ending(row.state, row.action, row.next, row.weight, paid);
            } else {
                builder.transition(row.state, row.action, row.next, row.weight, paid);
            }
        }
        return builder;
    }
}
