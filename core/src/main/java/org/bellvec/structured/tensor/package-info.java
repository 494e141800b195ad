/** Strided passes over arrays with named axes. */
@NullMarked
package org.bellvec.structured.tensor;

import org.jspecify.annotations.NullMarked;
