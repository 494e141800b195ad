/** Posteriors over classes of models. Not public API. */
@NullMarked
package org.bellvec.linear.posterior;

import org.jspecify.annotations.NullMarked;
