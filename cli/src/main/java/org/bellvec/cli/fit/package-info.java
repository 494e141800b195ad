/** The command fit. */
@NullMarked
package org.bellvec.cli.fit;

import org.jspecify.annotations.NullMarked;
