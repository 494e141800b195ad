package org.bellvec.planning.tree;

import java.util.List;

/** Asks whether a part is among some points or, if none are listed, whether it is at most a threshold. */
record Split(int part, int threshold, List<Integer> among) {
    boolean holds(int point) {
        return among.isEmpty() ? point <= threshold : among.contains(point);
    }
}
