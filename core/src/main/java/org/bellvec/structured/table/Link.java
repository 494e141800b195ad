package org.bellvec.structured.table;

import java.util.Arrays;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;

/**
 * Where a computed variable lies among its points, for each combination of those that it depends on.
 *
 * @param cells the point at or below the value
 * @param shares what goes to the next point: NaN if the value has no place
 * @param isExact whether every value that has a place is one of the points
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Link(Axis axis, int[] cells, Table shares, boolean isExact) {
    public static Link of(Axis axis, Table values) {
        int size = values.space().size();
        int[] cells = new int[size];
        double[] shares = new double[size];
        axis.domain().locate(values.values(), size, cells, shares);
        boolean isExact = true;
        for (int i = 0; i < size; i++) {
            isExact &= Double.isNaN(shares[i]) || values.values()[i] == axis.domain().values[cells[i]];
        }
        return new Link(axis, cells, new Table(values.space(), shares), isExact);
    }

    public Space scope() {
        return shares.space();
    }

    /** The link in which each value without a place has that of its nearest cell. */
    public Link clamped() {
        double[] placed = Arrays.stream(shares.values())
                .map(share -> Double.isNaN(share) ? 0 : share)
                .toArray();
        return new Link(axis, cells, new Table(scope(), placed), isExact);
    }
}
