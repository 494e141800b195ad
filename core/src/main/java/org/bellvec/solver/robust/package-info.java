/** Planning against a nature that picks each row from a set of distributions. Not public API. */
@NullMarked
package org.bellvec.solver.robust;

import org.jspecify.annotations.NullMarked;
