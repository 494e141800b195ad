/** Arguments that several commands share, and the files that they name. */
@NullMarked
package org.bellvec.cli.arguments;

import org.jspecify.annotations.NullMarked;
