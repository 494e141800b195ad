package org.bellvec.solver.chain.krylov;

import java.util.function.IntFunction;
import org.bellvec.simd.CompressedRows;

/**
 * The matrix A = I − γP of a chain.
 *
 * @param blockOf gives the block that holds a state's row of P
 * @param cells about how many P has
 * @param transposed whether it is the columns of P that sum to at most 1, and not its rows
 * @param fillsBands whether its factors may have entries in the gaps of a narrow band
 */
public record Transitions(
        int states,
        double cells,
        IntFunction<CompressedRows> blockOf,
        double discount,
        boolean transposed,
        boolean fillsBands) {
    /** How many times the usual memory the factors can take if they fill bands. */
    public static final int BAND_FILL = 4;

    /** How far apart a row's first and last columns may be, for the factors to have entries for all between. */
    long widestBand(int entries) {
        return fillsBands ? 3L * entries + 6 : entries;
    }
}
