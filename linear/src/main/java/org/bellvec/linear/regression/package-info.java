/** Ridge regressions and their covariances. Not public API. */
@NullMarked
package org.bellvec.linear.regression;

import org.jspecify.annotations.NullMarked;
