package org.bellvec.planning.tree;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;

/**
 * Replaces an action that a state lacks by the nearest that it has. The distance is a sum over the action's parts: the points
 * between two numbers, or 1 between two names. Of equally near actions, the first is taken.
 */
final class NearestAction {
    private final Model model;
    private final List<Part> parts;
    /** By part and action. */
    private final int[][] points;

    /** Whether the actions lie on a line in the order of their numbers, so that bisection finds the nearest. */
    final boolean inLine;

    NearestAction(Model model) {
        this.model = model;
        parts = Part.of(model.actionLabels(), "action");
        points = parts.stream()
                .map(part -> IntStream.range(0, model.actions())
                        .map(action -> part.point(0, action))
                        .toArray())
                .toArray(int[][]::new);
        inLine = parts.size() == 1
                && parts.getFirst().ordered
                && IntStream.range(0, model.actions()).allMatch(action -> points[0][action] == action);
    }

    int to(int wanted, int step, int state) {
        int count = model.actionCount(step, state);
        if (count == 0) {
            return Policy.NO_ACTION;
        }
        if (model.indexOfAction(step, state, wanted) >= 0) {
            return wanted;
        }
        int low = 0;
        int high = count - 1;
        while (inLine && high - low > 1) {
            int middle = (low + high) >>> 1;
            if (model.action(step, state, middle) < wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        int nearest = Policy.NO_ACTION;
        long least = Long.MAX_VALUE;
        for (int index = low; index <= high && least > 1; index++) {
            int action = model.action(step, state, index);
            long distance = distance(wanted, action);
            if (distance < least) {
                least = distance;
                nearest = action;
            }
        }
        return nearest;
    }

    private long distance(int one, int other) {
        long sum = 0;
        for (int part = 0; part < points.length; part++) {
            int apart = Math.abs(points[part][one] - points[part][other]);
            sum += parts.get(part).ordered ? apart : Math.min(1, apart);
        }
        return sum;
    }

    /** The same in words. */
    String description() {
        if (parts.size() > 1) {
            return "the allowed action whose parts differ least from it, and the first of several";
        }
        return parts.getFirst().ordered
                ? "the nearest allowed action, and the first of two"
                : "the first allowed action in the model's order";
    }
}
