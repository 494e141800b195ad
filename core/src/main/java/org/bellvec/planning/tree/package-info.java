/** Fits a decision tree to an optimal policy. Not public API. */
@NullMarked
package org.bellvec.planning.tree;

import org.jspecify.annotations.NullMarked;
