package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.PolicyTree.Condition;
import org.bellvec.planning.PolicyTree.Rule;
import org.bellvec.structured.MarkovChain;
import org.bellvec.structured.Points;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTreeTest {
    private static final Criterion DISCOUNTED = Criterion.discounted(0.9);

    /** Numbers and names in the state and the action, with combinations left out and actions missing. */
    private static Model random(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Labels states = Labels.ofParts(
                List.of(
                        new Labels.Part("size", Labels.ofNumbers(-1.2345, 0.1 + 0.2, 0.31, 7, 7.77, 100)),
                        new Labels.Part("colour", Labels.of(List.of("red", "green", "blue", "grey")))),
                IntStream.range(0, 24).filter(i -> i % 5 != 1).toArray());
        Labels actions = Labels.ofParts(List.of(
                new Labels.Part("dose", Labels.ofNumbers(1, 2, 4)),
                new Labels.Part("way", Labels.of(List.of("oral", "drip", "patch")))));
        ModelBuilder builder =
                ModelBuilder.of(states.size(), 9).stateLabels(states).actionLabels(actions);
        for (int state = 0; state < states.size() - 1; state++) {
            for (int action = 0; action < 9; action++) {
                if (action == state % 9 || random.nextInt(3) > 0) {
                    builder.transition(state, action, random.nextInt(states.size()), 0.3, random.nextDouble(-1, 1));
                    builder.transition(state, action, random.nextInt(states.size()), 0.7, random.nextDouble(-1, 1));
                }
            }
        }
        return builder.build();
    }

    /** Plain backward induction, under the policy or, without one, at best. */
    private static double[] values(Model model, int steps, boolean minimizes, List<Policy> policy) {
        double[] values = new double[model.states()];
        for (int step = steps - 1; step >= 0; step--) {
            double[] later = values.clone();
            for (int state = 0; state < values.length; state++) {
                for (int index = 0; index < model.actionCount(0, state); index++) {
                    int action = policy.isEmpty()
                            ? model.action(0, state, index)
                            : policy.getFirst().action(step, state);
                    double[] q = {0};
                    model.forEachTransition(
                            0, state, action, (next, p, reward, _) -> q[0] += p * (reward + 0.9 * later[next]));
                    values[state] = index == 0 || (q[0] < values[state]) == minimizes ? q[0] : values[state];
                }
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void theBoundsHoldAndAreTightEvenAfterRoughSolves(int seed) {
        Model model = random(seed);
        boolean minimizes = seed % 2 == 1;
        int steps = seed < 6 ? 400 : 5;
        Criterion criterion = seed < 6 ? DISCOUNTED : Criterion.finiteHorizon(steps, 0.9);
        SolveOptions rough = SolveOptions.defaults()
                .withMethod(seed < 6 ? Method.VALUE_ITERATION : Method.AUTO)
                .withTolerance(0.2);
        PolicyTree tree = PolicyTree.fit(model, minimizes ? criterion.minimized() : criterion, 3, rough);
        double[] best = values(model, steps, minimizes, List.of());
        double[] own = values(model, steps, minimizes, List.of(tree.policy()));
        double slack = 2 * (tree.optimum().errorBound() + tree.evaluation().errorBound()) + 1e-12;
        double[] losses = new double[best.length];
        Arrays.setAll(losses, state -> Math.abs(best[state] - own[state]));
        for (int state = 0; state < losses.length; state++) {
            assertThat(tree.lossBound(state)).isBetween(losses[state], losses[state] + slack);
        }
        double worst = Arrays.stream(losses).max().orElseThrow();
        assertThat(worst).isGreaterThan(0.1);
        assertThat(tree.lossBound()).isBetween(losses[0], losses[0] + slack);
        assertThat(tree.worstLossBound()).isBetween(worst, worst + slack);
    }

    private static boolean holds(Condition condition, int step, String state) {
        List<String> labels = List.of(state.substring(1, state.length() - 1).split(",", -1));
        String label = condition.part().equals("step")
                ? Integer.toString(step + 1)
                : labels.get(condition.part().equals("size") ? 0 : 1);
        return switch (condition.relation()) {
            case AT_MOST ->
                Double.parseDouble(label)
                        <= Double.parseDouble(condition.values().getFirst());
            case ABOVE ->
                Double.parseDouble(label)
                        > Double.parseDouble(condition.values().getFirst());
            case AMONG -> condition.values().contains(label);
            case NOT_AMONG -> !condition.values().contains(label);
        };
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 8, 20, 100})
    void aReaderOfTheRulesActsAsThePolicyDoes(int leaves) {
        Model model = random(leaves);
        PolicyTree tree = PolicyTree.fit(model, Criterion.finiteHorizon(4), leaves);
        IntBinaryOperator distance = (a, b) -> Math.abs(a % 3 - b % 3) + (a / 3 == b / 3 ? 0 : 1);
        assertThat(tree.rules()).hasSizeLessThanOrEqualTo(leaves);
        for (int i = 0; i < 4 * model.states(); i++) {
            int step = i % 4;
            int state = i / 4;
            String name = model.stateLabels().name(state);
            List<Rule> met = tree.rules().stream()
                    .filter(rule -> rule.conditions().stream().allMatch(condition -> holds(condition, step, name)))
                    .toList();
            assertThat(met).hasSize(1);
            int wanted = met.getFirst().action();
            int expected = IntStream.range(0, model.actionCount(0, state))
                    .map(index -> model.action(0, state, index))
                    .reduce((a, b) -> distance.applyAsInt(b, wanted) < distance.applyAsInt(a, wanted) ? b : a)
                    .orElse(Policy.NO_ACTION);
            assertThat(tree.policy().action(step, state)).isEqualTo(expected);
            if (met.getFirst().alwaysAllowed()) {
                assertThat(expected).isIn(wanted, Policy.NO_ACTION);
            }
        }
    }

    /** Every state leads to a random one, and pays 1 for the second action if it is listed, or else for the first. */
    private static Model quiz(Labels states, int... second) {
        ModelBuilder builder = ModelBuilder.of(states.size(), 2).stateLabels(states);
        for (int state = 0; state < states.size(); state++) {
            for (int next = 0; next < 2 * states.size(); next++) {
                builder.transition(state, next % 2, next / 2, 1.0 / states.size());
            }
            builder.actionReward(state, Arrays.binarySearch(second, state) >= 0 ? 1 : 0, 1);
        }
        return builder.build();
    }

    @Test
    void findsACornerThatNoFirstSplitPaysFor() {
        Labels grid = Labels.ofParts(
                List.of(new Labels.Part("x", Labels.numbered(10)), new Labels.Part("y", Labels.numbered(10))));
        PolicyTree tree = PolicyTree.fit(quiz(grid, 88, 89, 98, 99), DISCOUNTED, 8);
        assertThat(tree.rules()).hasSize(3).last().hasToString("if x > 7 and y > 7 then 1");
        assertThat(tree.worstLossBound()).isLessThan(1e-5);
    }

    @Test
    void aTablesNamesAreOrderedOnlyIfTheyDifferInANumber() {
        Labels stock = Labels.of(List.of("10 left", "2 left", "-1 left", "9 left"));
        assertThat(PolicyTree.fit(quiz(stock, 0, 3), DISCOUNTED, 2))
                .hasToString("if state <= 2 left then 0\nif state > 2 left then 1");
        Labels words = Labels.of(List.of("a", "b", "c", "d", "e"));
        assertThat(PolicyTree.fit(quiz(words, 1, 3), DISCOUNTED, 2))
                .hasToString("if state is one of {b, d} then 1\nif state is not one of {b, d} then 0");
    }

    @Test
    void splitsOnTheStepOfAModelThatDiffersByStep() {
        ModelBuilder builder = ModelBuilder.of(1, 2);
        for (int step = 0; step < 5; step++) {
            builder.step(step).transition(0, 0, 0, 1, 2.5).transition(0, 1, 0, 1, step);
        }
        assertThat(PolicyTree.fit(builder.build(), Criterion.finiteHorizon(5), 8))
                .hasToString("if step <= 3 then 0\nif step > 3 then 1");
    }

    @Test
    void findsAQueuesThresholdInContinuousTime() {
        RateModelBuilder builder = RateModelBuilder.of(30, 2);
        for (int i = 0; i < 60; i++) {
            int jobs = i / 2;
            int fast = i % 2;
            builder.transition(jobs, fast, Math.min(29, jobs + 1), 2, 0);
            builder.transition(jobs, fast, Math.max(0, jobs - 1), 2 + 3 * fast, 0);
            builder.rewardRate(jobs, fast, jobs + 12 * fast);
        }
        Model queue = builder.build();
        for (Criterion criterion : List.of(Criterion.average(), Criterion.discountedAtRate(0.01))) {
            PolicyTree tree = PolicyTree.fit(queue, criterion.minimized(), 2);
            assertThat(tree.rules()).hasSize(2);
            assertThat(tree.worstLossBound()).isLessThan(1e-4);
            assertThat(PolicyTree.fit(queue, criterion.minimized(), 1).lossBound())
                    .isGreaterThan(1);
        }
    }

    @Test
    void servesTheWorstCaseAndReachingWithinAHorizon() {
        BitSet target = BitSet.valueOf(new long[] {1 << 5});
        for (Criterion criterion : List.of(DISCOUNTED.robust(0.2), Criterion.reach(target, 3))) {
            assertThat(PolicyTree.fit(random(1), criterion, 1).worstLossBound()).isGreaterThan(0.1);
            assertThat(PolicyTree.fit(random(1), criterion, 100).worstLossBound())
                    .isLessThan(1e-5);
        }
    }

    /** Its rows are drawn from, its visits are simulated, and only some of its actions are candidates. */
    @Test
    void aModelOfLongRowsAndManyActionsGetsTheSameGoodTreeOnAnyThreads() {
        StructuredProblem wide = problem -> {
            Variable signal = problem.state("signal", MarkovChain.rouwenhorst(65, 0.5, 1));
            problem.state("noise", MarkovChain.rouwenhorst(65, 0.5, 1));
            Variable bet = problem.action("bet", Points.range(0, 129));
            problem.allow(at -> at.whole(bet) % 43 == 0);
            problem.reward(at -> (at.get(signal) - 0.1) * at.get(bet));
        };
        Model model = wide.toModel();
        SolveOptions options = SolveOptions.defaults().withVerification(false);
        PolicyTree one = PolicyTree.fit(model, DISCOUNTED, 2, options.withThreads(1));
        PolicyTree three = PolicyTree.fit(model, DISCOUNTED, 2, options.withThreads(3));
        assertThat(one.worstLossBound()).isLessThan(1e-4).isEqualTo(three.worstLossBound());
        assertThat(one.rules()).isEqualTo(three.rules());
    }

    @Test
    void refusesWhatItCannotDo() {
        Model model = random(0);
        assertThatThrownBy(() -> PolicyTree.fit(model, Criterion.total(), 8))
                .hasMessageContaining("not supported with a total");
        assertThatThrownBy(() -> PolicyTree.fit(model, DISCOUNTED, 0)).hasMessageContaining("from 1 to 100 leaves");
    }

    @Test
    void anInterruptBetweenTwoTreesCancelsTheFit() {
        SolveOptions options = SolveOptions.defaults().withProgress((task, _) -> {
            if (task.equals("Fitting rules")) {
                Thread.currentThread().interrupt();
            }
        });
        try {
            assertThatThrownBy(() -> PolicyTree.fit(Catalog.create("savings"), DISCOUNTED, 2, options))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
