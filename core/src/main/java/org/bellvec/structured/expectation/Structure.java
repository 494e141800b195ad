package org.bellvec.structured.expectation;

import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;

/** What a backup reads: Q(s,a) = reward(s,a) + γ·expectation(post-decision state of s and a), over the allowed pairs. */
public record Structure(Pairs pairs, AllowedActions allowed, Rewards rewards, Expectation expectation) {}
