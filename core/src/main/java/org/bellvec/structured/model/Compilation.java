package org.bellvec.structured.model;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.structured.batch.ActionRuns;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.EventRules;
import org.bellvec.structured.definition.Payments;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.definition.UnexpectedRead;
import org.bellvec.structured.events.EventTable;
import org.bellvec.structured.survey.Screening;
import org.bellvec.structured.survey.StateConditions;

/** Makes a model of a definition. It starts again whenever a formula turns out to read more than was thought. */
public final class Compilation {
    private Compilation() {}

    public static Model toModel(Definition definition, ModelOptions options) {
        try (Tasks tasks = new Tasks(options)) {
            while (true) {
                try {
                    return compile(definition, options, tasks);
                } catch (UnexpectedRead read) {
                    read.learn();
                }
            }
        }
    }

    private static Model compile(Definition definition, ModelOptions options, Tasks tasks) {
        MemoryBudget budget = new MemoryBudget(options.memoryLimit());
        Pairs pairs = new Pairs(
                definition,
                StateConditions.possible(definition, budget, tasks),
                new Space(definition.ofKind(Axis.Kind.ACTION)),
                budget);
        BitSet terminal = new BitSet();
        definition.endings.forEach(rule -> terminal.or(StateConditions.members(pairs, rule)));
        List<List<Axis>> groups = definition.groupsOfActions(
                linked(definition).map(definition::scopeOf).toList());
        List<ActionRuns> runs = Screening.of(pairs, groups, terminal, tasks);
        Statement statement = new Statement(pairs, new AllowedActions(runs, terminal));
        List<String> names = Stream.concat(Stream.of(Payments.PAID), definition.rewardNames().stream())
                .toList();
        Function<String, Model> paying = definition.events.isEmpty()
                ? new DiscreteTime(statement, options, tasks)::paying
                : new EventTable(statement, groups, runs, names, tasks)::paying;
        names.forEach(name -> statement.models().put(name, paying.apply(name)));
        return Objects.requireNonNull(statement.models().get(Payments.PAID));
    }

    /** The sets of formulas whose parts of the action must be chosen together. In discrete time, an elimination sees to the terms. */
    private static Stream<List<Rule>> linked(Definition definition) {
        List<Rule> terms = definition.events.isEmpty() ? List.of() : definition.rewards.all();
        return Stream.concat(
                Stream.concat(definition.conditions.stream(), terms.stream()).map(List::of),
                definition.events.stream().map(EventRules::all));
    }
}
