/** Classes of Q-functions, and the losses that rule their members out. Not public API. */
@NullMarked
package org.bellvec.linear.elimination;

import org.jspecify.annotations.NullMarked;
