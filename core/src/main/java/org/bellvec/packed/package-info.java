/** Packs a model's rows into the blocks that the kernels read, and reads single rows back. Not public API. */
@NullMarked
package org.bellvec.packed;

import org.jspecify.annotations.NullMarked;
