/** The commands that take a model and a criterion: solve, evaluate, verify and simulate. */
@NullMarked
package org.bellvec.cli.plan;

import org.jspecify.annotations.NullMarked;
