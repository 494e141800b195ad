package org.bellvec.structured;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.bellvec.common.Parameters;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Axis.Kind;
import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.EventRules;
import org.bellvec.structured.definition.Payments;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Shock;

/**
 * Collects the statement of a {@link StructuredProblem}. In each step the state is seen, an action is chosen, the shocks are
 * drawn, the rewards are paid, and each part of the state takes its next value.
 *
 * <p>The model finds out which variables each formula reads. It takes an expectation once for all states and actions that agree
 * on those, and for independent shocks one at a time. Not thread-safe.
 */
public final class ProblemBuilder {
    private final Definition definition = new Definition();
    private final Parameters parameters;
    private final Set<String> keys = new LinkedHashSet<>();
    /** From each part that follows a chain to the shock that moves it. */
    private final Map<Variable, Variable> drawnFor = new HashMap<>();

    private boolean finished;

    ProblemBuilder(Parameters parameters) {
        this.parameters = parameters;
    }

    /** A whole parameter of at least 1, such as the 50 of {@code Problem.java:capacity=50}. */
    public int count(String key, int fallback) {
        return parameters.count(asked(key), fallback);
    }

    /** Any other numeric parameter. */
    public double number(String key, double fallback) {
        return parameters.number(asked(key), fallback);
    }

    private String asked(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        keys.add(lower);
        return lower;
    }

    /** Adds a part of the state. It needs a {@link #next} value. */
    public Variable state(String name, Points points) {
        return declare(Kind.STATE, name, points);
    }

    /** Adds a part of the state that follows a chain. */
    public Variable state(String name, MarkovChain chain) {
        Variable part = state(name, chain.points());
        Variable drawn = new Variable(definition.add(Kind.SHOCK, "next " + name, part.axis.domain()), chain.points());
        definition.shocks.put(drawn.axis, new Shock.Chain(part.axis, chain.laws()));
        drawnFor.put(part, drawn);
        next(part, drawn);
        return part;
    }

    /** The next value of a part that follows a chain, as a shock that other formulas can read. */
    public Variable nextOf(Variable chained) {
        Variable drawn = drawnFor.get(chained);
        if (drawn == null) {
            throw new IllegalArgumentException("'" + chained + "' does not follow a chain");
        }
        return drawn;
    }

    /**
     * The number of the step, from 0 to {@code steps − 1}, for formulas to read. It is no part of the state. The model then needs
     * a horizon of at most so many steps.
     */
    public Variable step(int steps) {
        if (open().step != null) {
            throw new IllegalArgumentException("The problem already has a step");
        }
        if (steps < 1) {
            throw new IllegalArgumentException("There must be at least 1 step, not " + steps);
        }
        Points numbers = Points.range(0, steps - 1);
        Axis step = definition.add(Kind.STEP, "the step", numbers.domain);
        definition.step = step;
        return new Variable(step, numbers);
    }

    /** Keeps only the states that meet this condition, and any others that are given. No allowed action may lead to another. */
    public void possible(Condition condition) {
        open().possibility
                .add(definition.rule("a condition on possible states", Rule.Sees.STATE, Loops.ofCondition(condition)));
    }

    /** Adds a part of the action. An action gives a value to each part. */
    public Variable action(String name, Points points) {
        return declare(Kind.ACTION, name, points);
    }

    /**
     * Names a value that the state and action fix before the shocks, such as the stock after an order. Formulas that read it in
     * their place share their expectations. If it falls between points of a grid, a formula with a shock is averaged over the two.
     */
    public Variable postDecision(String name, Points points, Formula value) {
        Variable variable = declare(Kind.POST_DECISION, name, points);
        definition.computed.put(
                variable.axis, definition.rule("the value of '" + name + "'", Rule.Sees.DECISION, Loops.of(value)));
        return variable;
    }

    /** Adds a shock that is drawn afresh in each step, independently of the others. */
    public Variable shock(String name, Distribution law) {
        Variable shock = declare(Kind.SHOCK, name, law.points());
        definition.shocks.put(shock.axis, new Shock.Fixed(law.law()));
        return shock;
    }

    /** Adds a shock whose probabilities depend on the state and the action. Given those, it is independent of the others. */
    public Variable shock(String name, Points points, Chance law) {
        Variable shock = declare(Kind.SHOCK, name, points);
        Rule rule = definition.rule("the probability of '" + name + "'", Rule.Sees.DECISION, Loops.of(law, shock));
        rule.addOwn(shock.axis);
        definition.shocks.put(shock.axis, new Shock.Computed(rule));
        return shock;
    }

    /** Allows only the actions that meet this condition, and any others that are given. */
    public void allow(Condition condition) {
        open().conditions
                .add(definition.rule("a condition on actions", Rule.Sees.DECISION, Loops.ofCondition(condition)));
    }

    /** Adds a term to the reward. The model pays its expectation over the shocks, and a simulation draws them. */
    public void reward(Formula term) {
        open().pay(definition.rewards, "", false, Rule.Sees.SHOCKS, Loops.of(term));
    }

    /** Adds a term to the cost. A problem has costs or rewards, and one with costs must be minimised. */
    public void cost(Formula term) {
        open().pay(definition.rewards, "", true, Rule.Sees.SHOCKS, Loops.of(term));
    }

    /** Adds a term to one of the model's {@code rewardNames}, for budgets and reports. It is no part of the objective. */
    public void namedReward(String name, Formula term) {
        open().measure(definition.rewards, "", name, Rule.Sees.SHOCKS, Loops.of(term));
    }

    /**
     * Adds an event that happens at this rate, which puts the problem in continuous time. Its state then changes by events alone,
     * and the terms of its rewards are paid per unit of time.
     */
    public Event event(String name, Formula rate) {
        if (open().events.stream().anyMatch(event -> event.name().equals(name))) {
            throw new IllegalArgumentException("The event '" + name + "' comes twice");
        }
        Rule rule = definition.rule("the rate of '" + name + "'", Rule.Sees.DECISION, Loops.of(rate));
        definition.events.add(new EventRules(name, rule, new LinkedHashMap<>(), new Payments()));
        return new Event(this, definition.events.getLast());
    }

    /**
     * Gives a part of the action its value under a rule of thumb, which becomes one of the model's {@code policyNames}. The formula
     * reads the state and the step, and on a grid is rounded to the nearest point. Each part needs one.
     */
    public void policy(String name, Variable action, Formula value) {
        Definition.requirePlain(name);
        open().require(action.axis, Kind.ACTION);
        Rule rule =
                definition.rule("'" + action + "' under the policy '" + name + "'", Rule.Sees.STEP, Loops.of(value));
        if (definition.policies.computeIfAbsent(name, _ -> new HashMap<>()).put(action.axis, rule) != null) {
            throw new IllegalArgumentException("The policy '" + name + "' has two formulas for '" + action + "'");
        }
    }

    /** Gives a part of the state its next value. One between two points of a grid is split linearly between them. */
    public void next(Variable part, Formula value) {
        open().require(part.axis, Kind.STATE);
        if (definition.moves.containsKey(part.axis)) {
            throw new IllegalArgumentException("'" + part + "' already has a next value");
        }
        Axis next = definition.add(Kind.NEXT, "next " + part, part.axis.domain());
        definition.moves.put(part.axis, next);
        definition.computed.put(next, definition.rule("the next '" + part + "'", Rule.Sees.SHOCKS, Loops.of(value)));
        if (value instanceof Variable source
                && source.axis.kind != Kind.SHOCK
                && definition.owns(source.axis)
                && part.axis.domain().matches(source.axis.domain())) {
            definition.copies.put(next, source.axis);
        }
    }

    /** Ends the episode in the states that meet this condition. They have no actions, and value 0. */
    public void terminal(Condition condition) {
        open().endings
                .add(definition.rule("a condition on terminal states", Rule.Sees.STATE, Loops.ofCondition(condition)));
    }

    /** Names a set of states, as a target for reachability or total reward. */
    public void set(String name, Condition members) {
        Definition.requirePlain(name);
        Rule rule = open().rule("the set '" + name + "'", Rule.Sees.STATE, Loops.ofCondition(members));
        if (definition.sets.put(name, rule) != null) {
            throw new IllegalArgumentException("The set '" + name + "' comes twice");
        }
    }

    /** Starts a part of the state at the point nearest to this value, and not at its first. */
    public void start(Variable part, double value) {
        open().require(part.axis, Kind.STATE);
        double[] values = part.axis.domain().values;
        if (!(value >= values[0] && value <= values[values.length - 1])) {
            throw new IllegalArgumentException(
                    "The start of '" + part + "' is " + value + ", which is outside " + part.points());
        }
        definition.start.put(part.axis, part.axis.domain().nearest(value));
    }

    /**
     * Declares that the best value of a part of the action never falls as a part of the state rises. Like every declaration, it
     * only speeds up a discounted solve, whose answer is then proven without it.
     */
    public void increasing(Variable action, Variable state) {
        monotone(action, state, true);
    }

    /** As {@link #increasing}, for a best value that never rises. */
    public void decreasing(Variable action, Variable state) {
        monotone(action, state, false);
    }

    private void monotone(Variable action, Variable state, boolean rises) {
        open().require(action.axis, Kind.ACTION);
        definition.require(state.axis, Kind.STATE);
        definition.declaration =
                Declaration.about(action.axis, definition.declaration).withOrder(state.axis, rises);
    }

    /**
     * Declares that in each state, an action's value gets better and then worse as this part of it rises. That is so if it is
     * concave in rewards, or convex in costs.
     */
    public void concave(Variable action) {
        open().require(action.axis, Kind.ACTION);
        definition.declaration =
                Declaration.about(action.axis, definition.declaration).withOnePeak();
    }

    private Variable declare(Kind kind, String name, Points points) {
        return new Variable(open().declare(kind, name, Objects.requireNonNull(points, "points").domain), points);
    }

    Definition open() {
        if (finished) {
            throw new IllegalStateException("The problem is already defined");
        }
        return definition;
    }

    Definition finish() {
        finished = true;
        parameters.requireKeysAmong(List.copyOf(keys));
        definition.requireComplete();
        definition.requireFewEnoughPairs();
        return definition;
    }
}
