/** Bellman operators of linear and mixture models. Not public API. */
@NullMarked
package org.bellvec.linear.factored;

import org.jspecify.annotations.NullMarked;
