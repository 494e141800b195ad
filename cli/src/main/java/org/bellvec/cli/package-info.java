/** The {@code bellvec} command: arguments in, text and JSON out. */
@NullMarked
package org.bellvec.cli;

import org.jspecify.annotations.NullMarked;
