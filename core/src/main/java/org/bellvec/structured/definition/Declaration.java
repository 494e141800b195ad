package org.bellvec.structured.definition;

import org.jspecify.annotations.Nullable;

/**
 * What the user believes about the best value of one part of the action.
 *
 * @param along the part of the state in which it is monotone, if any
 */
public record Declaration(Axis action, @Nullable Axis along, boolean rises, boolean hasOnePeak) {
    public static Declaration about(Axis action, @Nullable Declaration earlier) {
        if (earlier != null && !earlier.action.equals(action)) {
            throw new IllegalArgumentException("Declarations must all be about one part of the action, and not both '"
                    + earlier.action + "' and '" + action + "'");
        }
        return earlier == null ? new Declaration(action, null, true, false) : earlier;
    }

    public Declaration withOrder(Axis state, boolean increasing) {
        if (along != null) {
            throw new IllegalArgumentException("'" + action + "' is already declared monotone in '" + along
                    + "'. Keep the part of the state that has the most points");
        }
        return new Declaration(action, state, increasing, hasOnePeak);
    }

    public Declaration withOnePeak() {
        return new Declaration(action, along, rises, true);
    }

    @Override
    public String toString() {
        String order = along == null ? "" : (rises ? "increasing(" : "decreasing(") + action + ", " + along + ")";
        return order + (along != null && hasOnePeak ? " with " : "") + (hasOnePeak ? "concave(" + action + ")" : "");
    }
}
