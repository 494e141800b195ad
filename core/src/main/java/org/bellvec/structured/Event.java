package org.bellvec.structured;

import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.EventRules;
import org.bellvec.structured.definition.Rule.Sees;

/**
 * Something that happens at a rate, in continuous time. Its formulas read the state and the action before it, and may fail where
 * the rate is 0. Each method returns this event. Not thread-safe.
 */
public final class Event {
    private final ProblemBuilder problem;
    private final EventRules rules;
    private final String place;

    Event(ProblemBuilder problem, EventRules rules) {
        this.problem = problem;
        this.rules = rules;
        place = " of the event '" + rules.name() + "'";
    }

    /** Gives a part of the state its value after the event. The other parts stay as they are. */
    public Event next(Variable part, Formula value) {
        Definition definition = problem.open();
        definition.require(part.axis, Axis.Kind.STATE);
        if (rules.moves().containsKey(part.axis)) {
            throw new IllegalArgumentException("'" + part + "' already has a next value in '" + rules.name() + "'");
        }
        rules.moves()
                .put(part.axis, definition.rule("the next '" + part + "'" + place, Sees.DECISION, Loops.of(value)));
        return this;
    }

    /** Adds a term to the reward that it pays each time. */
    public Event reward(Formula term) {
        problem.open().pay(rules.lumpSums(), place, false, Sees.DECISION, Loops.of(term));
        return this;
    }

    /** Adds a term to the cost that it pays each time. */
    public Event cost(Formula term) {
        problem.open().pay(rules.lumpSums(), place, true, Sees.DECISION, Loops.of(term));
        return this;
    }

    /** Adds a term to what it adds to a {@link ProblemBuilder#namedReward} each time. */
    public Event namedReward(String name, Formula term) {
        problem.open().measure(rules.lumpSums(), place, name, Sees.DECISION, Loops.of(term));
        return this;
    }
}
