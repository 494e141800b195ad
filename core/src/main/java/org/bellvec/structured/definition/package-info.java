/** What a problem has stated: its variables, their spaces, its formulas and its shocks. Not public API. */
@NullMarked
package org.bellvec.structured.definition;

import org.jspecify.annotations.NullMarked;
