/** Makes the program start faster. */
@NullMarked
package org.bellvec.cli.startup;

import org.jspecify.annotations.NullMarked;
