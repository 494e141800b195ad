package org.bellvec.packed;

/** What a call to the builder gave. */
public enum EntryKind {
    TRANSITION,
    /** A transition that ends the episode. */
    ENDING,
    /** A reward added to every transition of a (state, action). */
    ACTION_REWARD,
    /** A reward added to every transition of a state. */
    STATE_REWARD
}
