package org.bellvec.planning.tree;

import java.util.List;
import java.util.OptionalInt;
import org.bellvec.model.Policy;

/** Follows a tree, and takes the nearest allowed action where a leaf's own is not allowed. */
record TreePolicy(Tree tree, List<Part> parts, NearestAction nearest, OptionalInt steps) implements Policy {
    @Override
    public int action(int step, int state) {
        return nearest.to(tree.action(part -> parts.get(part).point(step, state)), step, state);
    }
}
