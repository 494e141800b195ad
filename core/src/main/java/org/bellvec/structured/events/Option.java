package org.bellvec.structured.events;

/**
 * What one point of a group of parts of the action does, in a block of states.
 *
 * @param rewards by name of the rewards, and then by state: per unit of time, with the lump sums. NaN where it is not allowed.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Option(Move[] moves, double[][] rewards) {
    /** One place that an event leads to from each state. Where it leads nowhere else, its rate is 0. */
    record Move(int[] targets, double[] rates) {}
}
