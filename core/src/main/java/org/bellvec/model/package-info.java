/** Markov decision processes and policies. States, actions and steps are numbered from 0. */
@NullMarked
package org.bellvec.model;

import org.jspecify.annotations.NullMarked;
