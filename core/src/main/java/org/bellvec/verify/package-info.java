/**
 * Confirms an answer from its witness and the model's public rows. It imports only the model and the JDK, and shares no code with
 * the planners. Internal.
 */
@NullMarked
package org.bellvec.verify;

import org.jspecify.annotations.NullMarked;
