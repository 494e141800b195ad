/** Makes a model of a definition, and lists or samples its transitions. Not public API. */
@NullMarked
package org.bellvec.structured.model;

import org.jspecify.annotations.NullMarked;
