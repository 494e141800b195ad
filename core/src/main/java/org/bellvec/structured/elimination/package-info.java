/** Maximises over one part of the action at a time. */
@NullMarked
package org.bellvec.structured.elimination;

import org.jspecify.annotations.NullMarked;
