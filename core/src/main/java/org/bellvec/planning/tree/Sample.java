package org.bellvec.planning.tree;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The situations that reach one node of a tree. Each is a number, and has a point in each part. */
final class Sample {
    final List<Part> parts;
    /** By part and situation. */
    private final int[][] points;
    /** For each part, the situations here in the order of their points. */
    private final int[][] sorted;

    private Sample(List<Part> parts, int[][] points, int[][] sorted) {
        this.parts = parts;
        this.points = points;
        this.sorted = sorted;
    }

    static Sample of(List<Part> parts, long[] situations) {
        int[][] points = parts.stream()
                .map(part -> Arrays.stream(situations)
                        .mapToInt(situation -> part.point(Visits.step(situation), Visits.state(situation)))
                        .toArray())
                .toArray(int[][]::new);
        int[][] sorted = Arrays.stream(points)
                .map(own -> IntStream.range(0, own.length)
                        .mapToLong(i -> (long) own[i] << Integer.SIZE | i)
                        .sorted()
                        .mapToInt(key -> (int) key)
                        .toArray())
                .toArray(int[][]::new);
        return new Sample(parts, points, sorted);
    }

    int[] members() {
        return sorted[0];
    }

    int[] sortedBy(int part) {
        return sorted[part];
    }

    int point(int part, int situation) {
        return points[part][situation];
    }

    Sample where(Split split, boolean answer) {
        int[] asked = points[split.part()];
        int[][] kept = new int[sorted.length][];
        int[] buffer = new int[members().length];
        for (int part = 0; part < sorted.length; part++) {
            int count = 0;
            for (int situation : sorted[part]) {
                if (split.holds(asked[situation]) == answer) {
                    buffer[count++] = situation;
                }
            }
            kept[part] = Arrays.copyOf(buffer, count);
        }
        return new Sample(parts, points, kept);
    }
}
