package org.bellvec.cluster;

import java.io.IOException;
import java.io.Serializable;

/**
 * Makes the same thing on every machine, in place of sending it. It travels by Java serialisation, so a lambda may capture
 * only serialisable values, and any file that it reads must be at the same path everywhere.
 *
 * @param <T> what it makes
 */
@FunctionalInterface
public interface Recipe<T> extends Serializable {
    /** Makes it. It is called on the driver and on each executor. */
    T make() throws IOException;
}
