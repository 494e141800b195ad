/** The ways to make a model of your own: from transitions, arrays, shared rows, a function, or your own state type. */
@NullMarked
package org.bellvec.builder;

import org.jspecify.annotations.NullMarked;
