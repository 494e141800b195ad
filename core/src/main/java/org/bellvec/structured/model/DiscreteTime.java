package org.bellvec.structured.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Payments;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.elimination.Elimination;
import org.bellvec.structured.elimination.Network;
import org.bellvec.structured.expectation.Expectation;
import org.bellvec.structured.expectation.Rewards;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.survey.Diagnosis;
import org.bellvec.structured.survey.Survey;
import org.bellvec.structured.survey.TableSurvey;
import org.bellvec.structured.survey.TermSizes;
import org.bellvec.structured.survey.Totals;
import org.bellvec.structured.sweep.Plan;
import org.bellvec.structured.table.Table;
import org.bellvec.structured.table.Tables;

/** Checks a problem in discrete time, and chooses how it is swept. */
final class DiscreteTime {
    /** From so many pairs at a step, the user is told what makes sweeps go through them all. */
    private static final double MANY_PAIRS = 1e7;

    private final Statement statement;
    private final Pairs pairs;
    private final Definition definition;
    private final ModelOptions options;
    private final Tasks tasks;
    private final Tables tables;
    private final Expectation expectation;
    private final long pairCount;

    /** It lacks those of the conditions whose tables would be too large. */
    private final Map<Rule, Table> masks = new LinkedHashMap<>();

    DiscreteTime(Statement statement, ModelOptions options, Tasks tasks) {
        this.statement = statement;
        this.options = options;
        this.tasks = tasks;
        pairs = statement.pairs();
        definition = pairs.definition;
        AllowedActions allowed = statement.allowed();
        // A formula that fails everywhere is found before the tables are made.
        if (!allowed.isTerminal(0)) {
            new Diagnosis(pairs, options.rowSumTolerance(), 0, 0, allowed.action(0, 0, 0)).checkPair();
        }
        pairCount = allowed.total(definition.steps(), pairs.states.size());
        expectation = new Expectation(pairs, tasks, options.rowSumTolerance());
        tables = new Tables(pairs, tasks);
        tables.links.putAll(expectation.classes);
        definition.conditions.forEach(rule -> masks.computeIfAbsent(rule, tables::of));
    }

    Model paying(String name) {
        double tolerance = options.rowSumTolerance();
        Rewards rewards = new Rewards(pairs, definition.rewards.of(name), tables, tasks, tolerance);
        Structure structure = new Structure(pairs, statement.allowed(), rewards, expectation);
        Plan plan = untabulated(rewards).findAny().isEmpty() && pairCount > 0
                ? fromTables(structure)
                : new Plan(structure, totals(structure, Survey.of(structure, tasks, tolerance)), null, null);
        StructuredModel model = new StructuredModel(statement, name, plan, advice(plan));
        if (!expectation.hasPasses) {
            model.pack(options);
        } else if (!pairs.states.isWhole() && name.equals(Payments.PAID)) {
            requirePossibleTargets(model);
        }
        return model;
    }

    private Stream<Rule> untabulated(Rewards rewards) {
        return Stream.of(
                        rewards.terms.stream()
                                .filter(term -> term.table() == null)
                                .map(Rewards.Term::rule),
                        definition.conditions.stream().filter(rule -> !masks.containsKey(rule)),
                        definition.computedBeforeShocks().stream()
                                .filter(variable -> !tables.links.containsKey(variable))
                                .map(definition::ruleOf))
                .flatMap(rules -> rules);
    }

    private Plan fromTables(Structure structure) {
        List<Table> terms = structure.rewards().terms.stream()
                .map(term -> Objects.requireNonNull(term.table()))
                .toList();
        TermSizes sizes = TermSizes.of(terms);
        Network network = new Network(terms, List.copyOf(masks.values()), tables.links, new HashSet<>());
        Survey survey = Objects.requireNonNullElseGet(
                TableSurvey.of(structure, network, sizes, pairCount),
                () -> Survey.of(structure, tasks, options.rowSumTolerance()));
        tables.links.keySet().stream().filter(survey::splits).forEach(network.splitting()::add);
        Totals totals = totals(structure, survey);
        Elimination elimination = !expectation.hasPasses || sizes.dwarf(survey.largestReward())
                ? null
                : Elimination.of(structure, network, (double) pairCount / definition.steps());
        return elimination == null
                ? new Plan(structure, totals, null, null)
                : new Plan(
                        structure,
                        totals.withTermsApart(2 * terms.size() + elimination.passes.size(), sizes),
                        elimination,
                        null);
    }

    private Totals totals(Structure structure, Survey survey) {
        return Totals.of(structure, survey, pairCount, tasks.threads());
    }

    /** Names the formula that depends on most, where that one keeps a large problem from being swept by tables. */
    private List<String> advice(Plan plan) {
        double pairsPerStep = (double) pairCount / definition.steps();
        Rule widest = Stream.of(definition.rewards.all(), definition.conditions, definition.computed.values())
                .flatMap(Collection::stream)
                .max(Comparator.comparingDouble(rule -> Space.count(reads(rule))))
                .orElseThrow();
        boolean slow = plan.elimination() == null || 2.0 * expectation.result.size() > pairsPerStep;
        return slow
                        && pairsPerStep >= MANY_PAIRS
                        && definition.declaration == null
                        && 4 * Space.count(reads(widest)) > pairsPerStep
                ? List.of(String.format(
                        Locale.ROOT,
                        "sweeps go through all %.2g pairs of a state and an action, because %s depends on %s. Split it into"
                                + " terms that read less, or let it read a postDecision(...) value",
                        pairsPerStep,
                        widest.located(),
                        reads(widest).stream().map(Axis::name).collect(Collectors.joining(", "))))
                : List.of();
    }

    private List<Axis> reads(Rule rule) {
        return Space.without(definition.scopeOf(List.of(rule)), definition.ofKind(Axis.Kind.STEP));
    }

    /** Only a pair that can lead to an impossible state gains from {@link StructuredOperator#IMPOSSIBLE}. Listing it throws. */
    private void requirePossibleTargets(StructuredModel model) {
        int padded = Block.padded(model.states());
        Sweep sweep = new Sweep(1, 0);
        sweep.aim(Sweep.Mode.OPTIMAL, new double[padded], new double[padded], new int[padded]);
        try (Sweeper sweeper = new Sweeper(model.states(), model.operator(0).work(), tasks.threads(), Kernels.AUTO)) {
            for (int step = 0; step < definition.steps(); step++) {
                sweeper.apply(model.operator(step), sweep);
                for (int state = 0; state < model.states(); state++) {
                    if (sweep.out()[state] > 0) {
                        model.forEachTransition(
                                step, state, model.action(step, state, sweep.slots()[state]), (_, _, _, _) -> {});
                    }
                }
            }
        }
    }
}
