package org.bellvec.common;

import java.util.Optional;
import org.bellvec.simd.KernelSet;

/** Which form of the inner loops a call runs. Both forms give the same bits. */
public enum Kernels {
    /** Vector kernels where this JVM can run them, otherwise scalar ones. */
    AUTO,
    /** Vector API kernels. A call fails with {@link IllegalArgumentException} if they cannot load. */
    VECTOR,
    /** Plain Java loops. */
    SCALAR;

    /** Why this JVM cannot run the vector kernels, or empty if it can. */
    public static Optional<String> whyNoVectors() {
        return KernelSet.whyNoVectors();
    }

    /** Doubles per vector in this JVM, or 1 if it cannot run the vector kernels. */
    public static int lanes() {
        return whyNoVectors().isPresent() ? 1 : KernelSet.vector().lanes();
    }
}
