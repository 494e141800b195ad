package org.bellvec.tabular;

/** An agent that works in slots, and spares itself the checks that its caller has made. */
public interface TrustingAgent {
    /** The slot of the action that it takes, in a state that has one. */
    int actingSlot(int step, int state);

    /** Takes the action's slot, and whether nothing can follow, as {@link Steps#ends} finds it. */
    void observeChecked(int step, int state, int slot, double reward, int next, boolean ends);
}
