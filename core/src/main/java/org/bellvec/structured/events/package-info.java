/** Problems in continuous time. */
@NullMarked
package org.bellvec.structured.events;

import org.jspecify.annotations.NullMarked;
