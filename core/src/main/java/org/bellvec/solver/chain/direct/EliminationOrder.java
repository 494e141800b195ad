package org.bellvec.solver.chain.direct;

/** An order of elimination that has suited one chain. Any chain of as many states can try it, and gives it up if it fills in much more. */
public final class EliminationOrder {
    final int[] states;

    /** The multiply-adds that it took for the chain that it was found for. */
    final long fill;

    EliminationOrder(int[] states, long fill) {
        this.states = states;
        this.fill = fill;
    }

    public int size() {
        return states.length;
    }
}
