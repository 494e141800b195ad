package org.bellvec.structured.model;

import java.util.List;
import java.util.random.RandomGenerator;
import org.bellvec.backup.RandomRewards;
import org.bellvec.model.Outcome;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Axis.Kind;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Shock;

/** Plays a step as the problem states it: draws the shocks, and asks the formulas what they pay and where they lead. */
final class ShockSampler implements RandomRewards.Sampler {
    private final Pairs pairs;
    private final Definition definition;
    private final Columns columns;
    private final List<Axis> beforeShocks;
    private final List<Axis> afterShocks;
    private final List<Axis> postDecisions;
    private final List<Axis> nextParts;
    private final List<Rule> certainTerms;
    private final List<Rule> randomTerms;

    /** By slot: the point that each variable is at. */
    private final int[] points;

    private final double[] value = new double[1];
    private final double[] share = new double[1];
    private final int[] cell = new int[1];

    ShockSampler(Pairs pairs, List<Rule> terms) {
        this.pairs = pairs;
        definition = pairs.definition;
        columns = new Columns(definition, 1);
        beforeShocks = definition.computedBeforeShocks();
        postDecisions = definition.ofKind(Kind.POST_DECISION);
        nextParts = definition.nextParts();
        afterShocks =
                nextParts.stream().filter(part -> !beforeShocks.contains(part)).toList();
        certainTerms = terms.stream().filter(term -> term.shocks().isEmpty()).toList();
        randomTerms = terms.stream().filter(term -> !term.shocks().isEmpty()).toList();
        points = new int[definition.variables.size()];
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        if (definition.step != null) {
            moveTo(definition.step, step);
        }
        pairs.states.box.axes().forEach(part -> moveTo(part, pairs.states.coordinate(state, part)));
        pairs.actions.axes().forEach(part -> moveTo(part, pairs.actions.coordinate(action, part)));
        beforeShocks.forEach(this::compute);
        double reward = sum(certainTerms);
        // Formulas with a shock see a post-decision value at a point of its grid.
        postDecisions.forEach(variable -> settle(variable, random));
        definition.shocks.forEach((shock, law) -> moveTo(shock, draw(chances(shock, law), random)));
        reward += sum(randomTerms);
        afterShocks.forEach(this::compute);
        int next = 0;
        int stride = 1;
        for (Axis part : nextParts) {
            settle(part, random);
            next += stride * points[part.slot];
            stride *= part.size();
        }
        outcome.set(pairs.states.at(next), reward, false);
    }

    private void moveTo(Axis variable, int point) {
        points[variable.slot] = point;
        columns.of(variable)[0] = variable.domain().values[point];
    }

    private void compute(Axis variable) {
        columns.of(variable)[0] = evaluate(definition.ruleOf(variable));
    }

    private double evaluate(Rule rule) {
        columns.evaluate(rule, 1, value);
        return value[0];
    }

    private double sum(List<Rule> terms) {
        double sum = 0;
        for (Rule term : terms) {
            sum += evaluate(term);
        }
        return sum;
    }

    /** A value between two points goes to one of them, by the shares of its split. */
    private void settle(Axis variable, RandomGenerator random) {
        boolean splits = variable.domain().locate(columns.of(variable), 1, cell, share);
        moveTo(variable, splits && random.nextDouble() < share[0] ? cell[0] + 1 : cell[0]);
    }

    private double[] chances(Axis shock, Shock law) {
        return switch (law) {
            case Shock.Fixed fixed -> fixed.law().probabilities();
            case Shock.Chain chain ->
                chain.rows().get(points[chain.from().slot]).probabilities();
            case Shock.Computed computed -> {
                double[] chances = new double[shock.size()];
                for (int point = 0; point < chances.length; point++) {
                    moveTo(shock, point);
                    chances[point] = evaluate(computed.rule());
                }
                yield chances;
            }
        };
    }

    /** What the chances lack of 1 goes to the last possible point. */
    private static int draw(double[] chances, RandomGenerator random) {
        int drawn = 0;
        double left = random.nextDouble();
        for (int point = 0; point < chances.length && left >= 0; point++) {
            if (chances[point] > 0) {
                drawn = point;
                left -= chances[point];
            }
        }
        return drawn;
    }
}
