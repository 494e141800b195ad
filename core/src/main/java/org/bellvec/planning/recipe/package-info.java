/** A question, the table of what is supported, and a recipe for each criterion. Not public API. */
@NullMarked
package org.bellvec.planning.recipe;

import org.jspecify.annotations.NullMarked;
