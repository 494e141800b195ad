/** Each kernel has a scalar and a vector form, and the two give the same bits at every vector width. */
@NullMarked
package org.bellvec.simd;

import org.jspecify.annotations.NullMarked;
