/** Learning with features and with classes of hypotheses, and the models that the theory of it assumes. */
@NullMarked
package org.bellvec.linear;

import org.jspecify.annotations.NullMarked;
