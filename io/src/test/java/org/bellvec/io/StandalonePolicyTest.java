package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.bellvec.io.PolicySamples.ACTIONS;
import static org.bellvec.io.PolicySamples.LEVEL;
import static org.bellvec.io.PolicySamples.MODE;
import static org.bellvec.io.PolicySamples.model;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.junit.jupiter.api.Test;

class StandalonePolicyTest {
    private final StandalonePolicy policy = PolicySamples.byStep();

    private static double[] at(double... numbers) {
        return numbers;
    }

    private static StandalonePolicy plain(String... names) {
        Labels labels = Labels.of(List.of(names));
        return StandalonePolicy.of(model(labels, labels, names.length), (_, state) -> state);
    }

    @Test
    void theNearestPointIsThatOfASearchThroughAll() {
        SplittableRandom random = new SplittableRandom(1);
        for (int size = 1; size < 20; size++) {
            double[] grid = random.doubles(size, -5, 5).sorted().toArray();
            Labels states = Labels.ofParts(List.of(MODE, new Labels.Part("x", Labels.ofNumbers(grid))));
            StandalonePolicy own = StandalonePolicy.of(model(states, ACTIONS, 2 * size), (_, _) -> 0);
            for (double x : random.doubles(100, -6, 6).toArray()) {
                int nearest = IntStream.range(0, size)
                        .boxed()
                        .min(Comparator.comparingDouble(point -> Math.abs(grid[point] - x)))
                        .orElseThrow();
                assertThat(own.state(at(1, x))).isEqualTo(2 * nearest + 1);
                assertThat(own.covers(at(1, x))).isEqualTo(x >= grid[0] && x <= grid[size - 1]);
            }
        }
    }

    @Test
    void anActionHasNumbersAndNames() {
        int action = policy.action(2, at(0.7, policy.stateNumber(1, "off")));
        assertThat(action).isEqualTo(3);
        assertThat(policy.actionNumber(action, 0)).isEqualTo(2);
        assertThat(policy.actionName(action, 1)).isEqualTo("open");
        assertThat(policy.actionName(2, 0)).isEqualTo("-0.25");
        assertThat(policy.stateParts()).extracting(Labels.Part::name).containsExactly("level", "mode");
    }

    @Test
    void theEdgesAreDefined() {
        assertThat(policy.state(at(2.25, 0))).isEqualTo(1);
        assertThat(policy.state(at(1e300, 0))).isEqualTo(2);
        assertThat(policy.action(0, at(4, 1))).isEqualTo(Policy.NO_ACTION);
        assertThat(policy.state(at(0.4, 1))).isEqualTo(StandalonePolicy.NO_STATE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy.action(0, at(0.4, 1)))
                .withMessageContaining("(level=0.5, mode=été), is not possible");
        for (double[] bad : List.of(
                at(Double.NaN, 0), at(Double.NEGATIVE_INFINITY, 0), at(0, 0.5), at(0, 2), at(0, -1), at(0.4, 1))) {
            assertThat(policy.covers(bad)).isFalse();
            assertThatIllegalArgumentException().isThrownBy(() -> policy.action(0, bad));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy.action(0, at(0)))
                .withMessageContaining("'level', 'mode'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy.action(3, at(0, 0)))
                .withMessageContaining("from 0 to 2");
        assertThatIllegalArgumentException().isThrownBy(() -> policy.action(-1, at(0, 0)));
        assertThatIllegalArgumentException().isThrownBy(() -> policy.actionNumber(Policy.NO_ACTION, 0));
    }

    @Test
    void aPlainTableTakesItsLabelsOrTheirPlaces() {
        StandalonePolicy numerals = plain("2", "0", "1.5");
        assertThat(numerals.action(1000, at(2))).isZero();
        assertThat(numerals.action(0, at(-0.0))).isEqualTo(1);
        assertThat(numerals.actionNumber(2, 0)).isEqualTo(1.5);
        assertThatIllegalArgumentException().isThrownBy(() -> numerals.state(at(1)));
        StandalonePolicy words = plain("2", "good", "worn");
        assertThat(words.stateNumber(0, "worn")).isEqualTo(2);
        assertThat(words.actionName(words.action(0, at(2)), 0)).isEqualTo("worn");
        assertThat(plain("1", "1.0").state(at(1))).isEqualTo(1);
    }

    @Test
    void aRandomPolicyIsDrawnAndNeverMadeDeterministic() {
        StandalonePolicy random = PolicySamples.random();
        assertThatIllegalStateException().isThrownBy(() -> random.action(1, at(4, 0)));
        SplittableRandom source = new SplittableRandom(2);
        int[] counts = new int[4];
        for (int i = 0; i < 10_000; i++) {
            counts[random.draw(0, at(-1, 0), source)]++;
        }
        assertThat(counts[0]).isBetween(2350, 2650).isEqualTo(10_000 - counts[3]);
        assertThat(random.policyFor(PolicySamples.tank()).probability(0, 0, 0)).isEqualTo(0.25);
    }

    @Test
    void lookupsAllocateNothing() {
        StandalonePolicy random = PolicySamples.random();
        StandalonePolicy numerals = plain("2", "0", "1");
        SplittableRandom source = new SplittableRandom(3);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] live = new double[2];
        double[] one = new double[1];
        double sum = 0;
        long allocated = 0;
        // The first round links the calls. The second is too short for a compiler to have removed any allocation.
        for (int rounds : new int[] {1, 1000}) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < rounds; i++) {
                live[0] = source.nextDouble(-3, 6);
                one[0] = i % 3;
                int action = policy.action(i % 3, live);
                sum += policy.actionNumber(action, 0)
                        + policy.actionName(action, i % 3).length();
                sum += random.draw(0, live, source) + numerals.action(i, one) + (policy.covers(live) ? 1 : 0);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(sum).isPositive();
        // The smallest object in each round would make 16,000.
        assertThat(allocated).isLessThan(1000);
    }

    @Test
    void aModelIsMatchedByLabel() {
        Labels.Part modes = new Labels.Part("mode", Labels.of(List.of("été", "off")));
        Labels states = Labels.ofParts(List.of(LEVEL, MODE));
        StandalonePolicy stored = StandalonePolicy.of(model(states, ACTIONS, 6), (_, state) -> state % 4);
        Model other = model(
                Labels.ofParts(List.of(modes, LEVEL)),
                Labels.ofParts(ACTIONS.parts().reversed()),
                6);
        Policy matched = stored.policyFor(other);
        assertThat(IntStream.range(0, 6).map(state -> matched.action(0, state))).containsExactly(3, 0, 0, 2, 2, 1);
    }

    @Test
    void aMisfitIsNamed() {
        Labels tank = PolicySamples.tank().stateLabels();
        refuses(model(Labels.numbered(5), ACTIONS, 4), "the parts 'level', 'mode', and the model's has 'state'");
        refuses(model(Labels.ofParts(tank.parts()), ACTIONS, 5), "no action for state '(level=0.5, mode=été)'");
        refuses(model(Labels.ofParts(tank.parts(), new int[] {0, 1}), ACTIONS, 2), "no state '(level=4, mode=off)'");
        refuses(model(tank, ACTIONS, 3), "is not available in state '(level=-1, mode=été)' at step 1");
        refuses(model(tank, Labels.ofParts(ACTIONS.parts(), new int[] {0, 1, 2}), 4), "'(flow=2, valve=open, crew=0)'");
        Model one = ModelBuilder.of(1, 2).transition(0, 0, 0, 1, 0).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StandalonePolicy.of(one, (_, _) -> 1))
                .withMessageContaining("not available");
    }

    private void refuses(Model model, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy.policyFor(model))
                .withMessageContaining(cause);
    }
}
