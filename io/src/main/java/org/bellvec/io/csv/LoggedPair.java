package org.bellvec.io.csv;

/** A state and an action, under the numbers that they got as the log was read. */
record LoggedPair(int state, int action) {}
