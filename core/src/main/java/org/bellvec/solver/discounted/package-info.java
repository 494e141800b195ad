/** Methods for a discount, each of which says what happens between two proofs. Not public API. */
@NullMarked
package org.bellvec.solver.discounted;

import org.jspecify.annotations.NullMarked;
