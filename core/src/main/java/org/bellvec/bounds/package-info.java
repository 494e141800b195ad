/** Concentration bounds as tails, radii and sample sizes. Start at {@link org.bellvec.bounds.Bounds}. */
@NullMarked
package org.bellvec.bounds;

import org.jspecify.annotations.NullMarked;
