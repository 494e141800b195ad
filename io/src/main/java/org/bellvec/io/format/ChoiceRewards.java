package org.bellvec.io.format;

import java.util.function.IntToDoubleFunction;

/**
 * One reward structure of a {@link ChoiceTable}, by the numbers of its states, choices and transitions. The three add. In
 * continuous time a state pays per unit of time, and the others at each event.
 */
public record ChoiceRewards(
        IntToDoubleFunction ofState, IntToDoubleFunction ofChoice, IntToDoubleFunction ofTransition) {
    public static final ChoiceRewards NONE = new ChoiceRewards(_ -> 0, _ -> 0, _ -> 0);
}
