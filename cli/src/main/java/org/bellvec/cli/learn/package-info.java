/** The commands learn and compare, and the report of a study. */
@NullMarked
package org.bellvec.cli.learn;

import org.jspecify.annotations.NullMarked;
