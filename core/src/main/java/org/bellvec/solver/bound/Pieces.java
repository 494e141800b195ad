package org.bellvec.solver.bound;

import java.util.Arrays;
import org.bellvec.verify.Dyadic;
import org.jspecify.annotations.Nullable;

/** Joins the brackets of parts of a graph, which were solved apart, into one of the whole. */
public final class Pieces {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Piece(int[] states, Bracket bracket, double margin) {}

    private final int states;
    private @Nullable Piece[] pieceOf = {};

    public Pieces(int states) {
        this.states = states;
    }

    /**
     * Adds a part.
     *
     * @param members its states in ascending order, as the bracket numbers them
     * @param margin by which the bracket is widened
     */
    public void add(int[] members, Bracket bracket, double margin) {
        pieceOf = pieceOf.length == 0 ? new Piece[states] : pieceOf;
        Piece piece = new Piece(members, bracket, margin);
        for (int state : members) {
            pieceOf[state] = piece;
        }
    }

    /** The other bracket serves for states that are in no part. */
    public Bracket or(Bracket other) {
        return new Bracket(state -> at(state, -1, other.lower()), state -> at(state, 1, other.upper()));
    }

    private @Nullable Dyadic at(int state, int side, Bracket.Bound other) {
        Piece piece = pieceOf.length == 0 ? null : pieceOf[state];
        if (piece == null) {
            return other.at(state);
        }
        Dyadic own =
                (side < 0 ? piece.bracket.lower() : piece.bracket.upper()).at(Arrays.binarySearch(piece.states, state));
        return own == null || !Double.isFinite(piece.margin) ? null : own.plus(Dyadic.of(side * piece.margin));
    }
}
