/** Draws plots. */
@NullMarked
package org.bellvec.cli.plot;

import org.jspecify.annotations.NullMarked;
