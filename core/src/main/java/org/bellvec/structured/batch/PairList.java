package org.bellvec.structured.batch;

import java.util.Arrays;

/**
 * Rows of state-action pairs, each with a <i>ticket</i> of the caller's own. Two shapes can be read by whole vectors: a <i>stretch</i> is
 * neighbouring actions of one state, and a <i>cut</i> is one action of neighbouring states. Any other rows are read by flat loops,
 * however short their runs are.
 */
public final class PairList {
    final int capacity;

    /** By run of neighbouring actions. The shift turns a row into its action. */
    private final int[] runStates;

    private final int[] runShifts;
    private final int[] runTickets;

    /** 1 at each row that starts a run which is not yet expanded, and otherwise 0. */
    private final int[] startsRun;

    private final int[] states;
    private final int[] actions;
    private final int[] tickets;
    private int runs;
    private int size;
    private boolean expanded;
    private boolean isCut;

    PairList(int capacity) {
        this.capacity = capacity;
        runStates = new int[capacity];
        runShifts = new int[capacity];
        runTickets = new int[capacity];
        startsRun = new int[capacity];
        states = new int[capacity];
        actions = new int[capacity];
        tickets = new int[capacity];
    }

    void clear() {
        if (runs > 1 && !expanded) {
            Arrays.fill(startsRun, 0, size, 0);
        }
        runs = 0;
        size = 0;
        expanded = false;
        isCut = false;
    }

    /** Makes an empty list a cut, whose tickets rise with its states. */
    public void cut(int ticket, int state, int count, int action) {
        runStates[0] = state;
        runShifts[0] = action;
        runTickets[0] = ticket;
        size = count;
        isCut = true;
    }

    public boolean isCut() {
        return isCut;
    }

    /** Adds as many of the actions from {@code from} to before {@code to} as fit, and returns how many that is. */
    int add(int ticket, int state, int from, int to) {
        int count = Math.min(to - from, capacity - size);
        runStates[runs] = state;
        runShifts[runs] = from - size;
        runTickets[runs++] = ticket;
        startsRun[size] = 1;
        size += count;
        return count;
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size == capacity;
    }

    public boolean isStretch() {
        return runs == 1;
    }

    public int firstState() {
        return runStates[0];
    }

    public int firstAction() {
        return runShifts[0];
    }

    public int firstTicket() {
        return runTickets[0];
    }

    /** By row. Nothing may be added once the rows have been read. */
    public int[] states() {
        expand();
        return states;
    }

    public int[] actions() {
        expand();
        return actions;
    }

    public int[] tickets() {
        expand();
        return tickets;
    }

    private void expand() {
        if (!expanded) {
            expanded = true;
            if (isCut) {
                fillCut();
            } else {
                fillRows();
            }
        }
    }

    private void fillCut() {
        for (int row = 0; row < size; row++) {
            states[row] = runStates[0] + row;
            actions[row] = runShifts[0];
            tickets[row] = runTickets[0] + row;
        }
    }

    /** A loop for each run would mispredict its end. */
    private void fillRows() {
        for (int row = 0, run = -1; row < size; row++) {
            run += startsRun[row];
            startsRun[row] = 0;
            states[row] = runStates[run];
            actions[row] = runShifts[run] + row;
            tickets[row] = runTickets[run];
        }
    }
}
