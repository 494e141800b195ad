package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Parameters;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.junit.jupiter.api.Test;

class FaultsTest {
    /** A shop's variables, to which each test adds its own formulas. */
    private record Shop(ProblemBuilder problem, Variable stock, Variable order, Variable demand) {
        boolean isAt(Situation at, int units, int ordered) {
            return at.get(stock) == units && at.get(order) == ordered;
        }

        void sell() {
            problem.next(stock, at -> Math.clamp(at.get(stock) + at.get(order) - at.get(demand), 0, 2000));
        }
    }

    private static Model model(Consumer<Shop> rest) {
        StructuredProblem problem = builder -> rest.accept(new Shop(
                builder,
                builder.state("stock", Points.range(0, 2000)),
                builder.action("order", Points.range(0, 99)),
                builder.shock("demand", Distribution.uniform(Points.range(0, 2)))));
        return problem.toModel(Parameters.parse("shop"), ModelOptions.defaults().withThreads(3));
    }

    private static void assertRefused(Consumer<Shop> rest, String... words) {
        assertThatThrownBy(() -> model(rest))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void aFormulaThatThrowsIsNamedWithItsStateActionAndShock() {
        assertThatThrownBy(() -> model(shop -> {
                    shop.sell();
                    shop.problem.cost(at -> shop.isAt(at, 1500, 3) ? Math.floorDiv(1, at.whole(shop.demand) - 2) : 0);
                }))
                .isInstanceOfSatisfying(
                        InvalidModelException.class,
                        fault -> assertThat(fault.state()).isEqualTo(1500))
                .hasMessageStartingWith("State (stock=1500), action (order=3), shock (demand=2): cost term 1 throws")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void theFirstOfManyFaultsIsReported() {
        assertRefused(
                shop -> {
                    shop.sell();
                    shop.problem.reward(at -> Math.sqrt(1300 - at.get(shop.stock) - at.get(shop.order)));
                },
                "State (stock=1202), action (order=99): reward term 1 is NaN");
    }

    @Test
    void aNextValueOffItsPointsIsRefused() {
        assertRefused(
                shop -> shop.problem.next(shop.stock, at -> at.get(shop.stock) + at.get(shop.demand)),
                "State (stock=1999), action (order=0), shock (demand=2): the next 'stock' is 2001",
                "from 0 to 2000");
        assertRefused(
                shop -> shop.problem.next(shop.stock, at -> at.get(shop.order) / 2),
                "State (stock=0), action (order=1): the next 'stock' is 0.5");
    }

    @Test
    void faultsOfActionsThatAreNotAllowedDoNotCount() {
        Model model = model(shop -> {
            Variable held = shop.problem.postDecision(
                    "held", shop.stock.points(), at -> at.get(shop.stock) + at.get(shop.order));
            shop.problem.allow(at -> at.get(held) <= 2000);
            shop.problem.allow(at -> 2000 / (2001 - at.whole(held)) >= 0);
            shop.problem.reward(at -> Math.sqrt(2000 - at.get(shop.stock) - at.get(shop.order)) * at.get(shop.demand));
            shop.problem.next(shop.stock, at -> Math.max(0, at.get(held) - at.get(shop.demand)));
        });
        assertThat(model.actionCount(0, 1999)).isEqualTo(2);
        assertThat(model.summary().lowestReward()).isZero();
    }

    private static void drift(Shop shop, double wrong, double other) {
        Variable jump = shop.problem.shock(
                "jump",
                Points.named("no", "yes"),
                (at, value) -> !shop.isAt(at, 7, 9) ? 0.5 : value == 1 ? wrong : other);
        shop.problem.next(shop.stock, jump);
    }

    @Test
    void probabilitiesAreCheckedAndSmallErrorsRescaled() {
        assertRefused(
                shop -> drift(shop, 0.4, 0.5),
                "State (stock=7), action (order=9): the probabilities of 'jump' sum to 0.9");
        assertRefused(
                shop -> drift(shop, -0.5, 1.5),
                "(stock=7), action (order=9), shock (jump=yes): the probability of 'jump' is -0.5");
        assertThat(model(shop -> drift(shop, 0.500001, 0.5)).summary().largestRescale())
                .isBetween(0.9e-6, 1.1e-6);
    }

    @Test
    void conditionsAreCheckedToo() {
        assertRefused(
                shop -> {
                    shop.sell();
                    shop.problem.allow(at -> at.get(shop.stock) != 12);
                },
                "State (stock=12): no action is allowed");
        assertRefused(
                shop -> {
                    shop.sell();
                    shop.problem.allow(at -> !shop.isAt(at, 4, 5) || at.is(shop.order, "none"));
                },
                "State (stock=4), action (order=5): a condition on actions throws");
        assertRefused(
                shop -> {
                    shop.sell();
                    shop.problem.allow(at -> at.get(shop.order) >= at.get(shop.demand));
                },
                "reads 'demand', but must be known before the shocks");
    }

    @Test
    void anIncompleteOrContradictoryStatementIsRefused() {
        assertRefused(_ -> {}, "'stock' has no next value");
        assertRefused(
                shop -> shop.problem.next(shop.order, shop.stock), "'order' is not a part of this problem's state");
        assertRefused(shop -> shop.problem.state("Order", Points.range(0, 1)), "'order' and 'Order'");
        assertRefused(shop -> shop.problem.state("value", Points.range(0, 1)), "own column 'value'");
        assertRefused(
                shop -> {
                    shop.problem.reward(shop.stock);
                    shop.problem.cost(shop.order);
                },
                "not both");
    }

    @Test
    void aProblemThatIsTooLargeIsRefusedAtOnce() {
        assertThatThrownBy(() -> Catalog.create("perishable:life=9")).hasMessageContainingAll("age8", "limit");
        assertThatThrownBy(() -> Catalog.create(
                        "perishable:life=6", ModelOptions.defaults().withMemoryLimit(1_000_000)))
                .hasMessageContaining("memory limit");
    }

    @Test
    void aFaultAtOneStepNamesIt() {
        assertRefused(
                shop -> {
                    shop.sell();
                    Variable week = shop.problem.step(9);
                    shop.problem.reward(at -> 1 / (at.get(week) - 6));
                },
                "step 6 (counted from 0): reward term 1 is Infinity");
    }

    @Test
    void aRuleOfThumbIsRoundedToItsGridAndMustBeAllowed() {
        Model model = model(shop -> {
            shop.sell();
            Variable week = shop.problem.step(3);
            Variable price = shop.problem.action("price", Points.of(1, 2, 4));
            shop.problem.allow(at -> at.get(shop.stock) + at.get(shop.order) <= 2000);
            shop.problem.policy("top up", shop.order, at -> Math.max(0, 5 - at.get(shop.stock)));
            shop.problem.policy("top up", price, at -> at.get(shop.stock) == 1777 ? 1.4 + at.get(week) : 1);
            shop.problem.policy("greedy", shop.order, _ -> 2);
            shop.problem.policy("greedy", price, _ -> 1);
            shop.problem.policy("dear", shop.order, _ -> 0);
            shop.problem.policy("dear", price, _ -> 5);
        });
        Policy policy = model.withStart(StartDistribution.at(3)).policy("top up");
        assertThat(IntStream.of(policy.action(0, 1), policy.action(1, 1777), policy.action(2, 1777))
                        .mapToObj(model.actionLabels()::name))
                .containsExactly("(4,1)", "(0,2)", "(0,4)");
        assertThatThrownBy(() -> model.policy("greedy"))
                .hasMessageContainingAll("(stock=1999), action (order=2", "not allowed");
        assertThatThrownBy(() -> model.policy("dear")).hasMessageContaining("'price' under the policy 'dear' is 5");
        assertThatThrownBy(() -> model.policy("lazy")).hasMessageContaining("It has top up, greedy, dear");
    }
}
