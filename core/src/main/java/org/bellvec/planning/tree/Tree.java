package org.bellvec.planning.tree;

import java.util.function.IntUnaryOperator;

/** A decision tree whose leaves name actions. */
sealed interface Tree {
    record Leaf(int action) implements Tree {}

    record Branch(Split split, Tree yes, Tree no) implements Tree {}

    /** The action for a situation, which is given as the point of each part. */
    default int action(IntUnaryOperator pointOfPart) {
        return switch (this) {
            case Leaf(int action) -> action;
            case Branch(Split split, Tree yes, Tree no) ->
                (split.holds(pointOfPart.applyAsInt(split.part())) ? yes : no).action(pointOfPart);
        };
    }

    default int leaves() {
        return this instanceof Branch branch ? branch.yes.leaves() + branch.no.leaves() : 1;
    }
}
