package org.bellvec.numeric;

import org.bellvec.verify.Dyadic;

/** An immutable number of some {@link Precision}. It combines only with numbers of the same one. */
public sealed interface Real permits PlainDouble, DoubleDouble, BigFloat {
    Real plus(Real other);

    Real minus(Real other);

    Real times(Real other);

    Real times(double factor);

    /** The divisor is not 0. */
    Real dividedBy(Real divisor);

    Real abs();

    /** −1, 0 or 1; NaN after an overflow, so that every comparison then fails. */
    double sign();

    /** Within two roundings. */
    double doubleValue();

    /** Of a finite number. */
    Dyadic exactly();

    default boolean exceeds(Real other) {
        return minus(other).sign() > 0;
    }

    default Real max(Real other) {
        return other.exceeds(this) ? other : this;
    }
}
