package org.bellvec.structured.expectation;

import org.bellvec.runtime.Cost;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;

/** What a backup reads: Q(s,a) = reward(s,a) + γ·expectation(post-decision state of s and a), over the allowed pairs. */
public record Structure(Pairs pairs, AllowedActions allowed, Rewards rewards, Expectation expectation) {
    /** A state's actions are then compared on whole vectors. */
    private static final int MANY_ACTIONS = 48;

    /** The {@link Cost} of a pair, for what goes through them one by one. */
    public double workPerPair() {
        boolean streams = pairs.actions.size() >= MANY_ACTIONS && expectation.index.followsActions;
        return streams
                ? 2.0 + rewards.terms.size()
                : Cost.INDEXED * (2 + rewards.terms.size() + 2 * expectation.index.computed.length);
    }
}
