/** Formulas as tables over the variables that they read. */
@NullMarked
package org.bellvec.structured.table;

import org.jspecify.annotations.NullMarked;
