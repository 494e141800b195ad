package org.bellvec.structured.sweep;

import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.expectation.Structure;

/**
 * Finds best actions on one thread by trusting a {@link Declaration}. Along a line of states in which the best action is monotone,
 * two solved states bracket the action of the one between them (binary monotonicity: Gordon and Qiu 2018). Where the value has one
 * peak, comparing two points discards one side. All states of a level move in step, so that formulas run in batches.
 */
final class DeclaredSearch {
    private static final int STATES_PER_TASK = 2048;

    /** A bracket of up to this many points is scanned. */
    private static final int NARROW = 12;

    /** How far the two compared points are from the middle. Neighbours would be misled by the small bumps that grids cause. */
    private static final int REACH = 2;

    /** The states as lines along one part, cut into pieces that one task can hold. */
    record Lines(int stride, int length, int count, int pieces, int perTask) {
        static Lines of(Space states, Declaration declaration) {
            Axis along = declaration.along();
            int length = along == null ? 1 : along.size();
            return new Lines(
                    along == null ? 1 : states.stride(along),
                    length,
                    states.size() / length,
                    Math.ceilDiv(length, STATES_PER_TASK),
                    Math.max(1, STATES_PER_TASK / length));
        }

        /** A line's lowest state. */
        int origin(int line) {
            return line % stride + line / stride * stride * length;
        }

        int tasks() {
            return Math.ceilDiv(count, perTask) * pieces;
        }
    }

    private final Maximizer maximizer;
    private final Declaration declaration;
    private final AllowedActions allowed;
    private final Lines lines;
    private final int actions;
    private final int stride;
    private final int points;
    private final int[] states = new int[STATES_PER_TASK];
    /** By place in the task: the bracket of the declared part's best point, which closes once the state is solved. */
    private final int[] low = new int[STATES_PER_TASK];

    private final int[] high = new int[STATES_PER_TASK];
    private final int[] level = new int[STATES_PER_TASK];
    private final int[] wide = new int[STATES_PER_TASK];
    private int levelSize;

    DeclaredSearch(Structure structure, Declaration declaration, Lines lines, Maximizer maximizer) {
        this.declaration = declaration;
        this.lines = lines;
        this.maximizer = maximizer;
        allowed = structure.allowed();
        actions = structure.pairs().actions.size();
        stride = structure.pairs().actions.stride(declaration.action());
        points = declaration.action().size();
    }

    void run(int task, Sweep sweep) {
        int firstLine = task / lines.pieces * lines.perTask;
        int lineCount = Math.min(lines.perTask, lines.count - firstLine);
        int from = (int) ((long) lines.length * (task % lines.pieces) / lines.pieces);
        int length = (int) ((long) lines.length * (task % lines.pieces + 1) / lines.pieces) - from;
        for (int line = 0; line < lineCount; line++) {
            int origin = lines.origin(firstLine + line);
            // In the order in which the best action rises.
            int first = origin + lines.stride * (declaration.rises() ? from : from + length - 1);
            fillLine(line * length, length, first, declaration.rises() ? lines.stride : -lines.stride);
            enlist(line * length, 0, points - 1);
            if (length > 1) {
                enlist(line * length + length - 1, 0, points - 1);
            }
        }
        solveLevel(sweep);
        for (int step = Integer.highestOneBit(length); step > 0; step /= 2) {
            for (int first = 0; first < lineCount * length; first += length) {
                enlistBetween(first, first + length - 1, step);
            }
            solveLevel(sweep);
        }
    }

    private void fillLine(int place, int length, int firstState, int step) {
        for (int i = 0; i < length; i++) {
            states[place + i] = firstState + i * step;
        }
    }

    private void enlistBetween(int first, int last, int step) {
        for (int place = first + step; place < last; place += 2 * step) {
            enlist(place, low[place - step], high[Math.min(place + step, last)]);
        }
    }

    /** The ends cross only where the declaration is wrong. */
    private void enlist(int place, int from, int to) {
        low[place] = Math.min(from, to);
        high[place] = Math.max(from, to);
        level[levelSize++] = place;
    }

    private void solveLevel(Sweep sweep) {
        if (declaration.hasOnePeak()) {
            narrow();
        }
        maximizer.open(levelSize);
        offerLevel();
        maximizer.flush();
        storeLevel(sweep);
        levelSize = 0;
    }

    private void offerLevel() {
        for (int i = 0; i < levelSize; i++) {
            offer(i, level[i], low[level[i]], high[level[i]]);
        }
    }

    private void storeLevel(Sweep sweep) {
        for (int i = 0; i < levelSize; i++) {
            int place = level[i];
            if (maximizer.bestAction(i) == Maximizer.NO_ACTION && !allowed.isTerminal(states[place])) {
                maximizer.offer(i, states[place], 0, actions);
                maximizer.flush();
            }
            maximizer.store(i, states[place], sweep);
            int action = maximizer.bestAction(i);
            if (action != Maximizer.NO_ACTION) {
                low[place] = points == actions ? action : action / stride % points;
                high[place] = low[place];
            }
        }
    }

    private void narrow() {
        int count = 0;
        for (int i = 0; i < levelSize; i++) {
            wide[count] = level[i];
            count += isWide(level[i]) && clip(level[i]) ? 1 : 0;
        }
        while (count > 0) {
            maximizer.open(2 * count);
            for (int i = 0; i < count; i++) {
                int middle = (low[wide[i]] + high[wide[i]]) >>> 1;
                offer(2 * i, wide[i], middle - REACH, middle - REACH);
                offer(2 * i + 1, wide[i], middle + REACH, middle + REACH);
            }
            maximizer.flush();
            int left = 0;
            for (int i = 0; i < count; i++) {
                int place = wide[i];
                int middle = (low[place] + high[place]) >>> 1;
                // A tie, as between two points that are not allowed, says nothing. Its bracket is scanned.
                boolean differ = maximizer.best(2 * i) != maximizer.best(2 * i + 1);
                if (differ && maximizer.best(2 * i) < maximizer.best(2 * i + 1)) {
                    low[place] = middle - REACH + 1;
                } else if (differ) {
                    high[place] = middle + REACH - 1;
                }
                wide[left] = place;
                left += differ && isWide(place) ? 1 : 0;
            }
            count = left;
        }
    }

    private boolean isWide(int place) {
        return high[place] - low[place] >= NARROW;
    }

    /** Cuts a bracket down to the allowed actions, and tells whether it is still worth narrowing. */
    private boolean clip(int place) {
        int state = states[place];
        if (allowed.isTerminal(state)) {
            return false;
        }
        if (stride * points == actions) {
            low[place] = Math.max(low[place], allowed.action(0, state, 0) / stride);
            high[place] = Math.min(high[place], allowed.action(0, state, allowed.count(0, state) - 1) / stride);
        }
        return isWide(place);
    }

    /** Offers these points of the declared part, with every value of the other parts. */
    private void offer(int ticket, int place, int from, int to) {
        if (points == actions) {
            maximizer.offer(ticket, states[place], from, to + 1);
            return;
        }
        for (int base = 0; base < actions; base += stride * points) {
            maximizer.offer(ticket, states[place], base + from * stride, base + (to + 1) * stride);
        }
    }
}
