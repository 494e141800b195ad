/**
 * Files of models, policies and values. A name that ends in {@code .gz} goes through gzip. A writer replaces its file
 * only when it has finished, so a failure leaves the old one whole.
 */
@NullMarked
package org.bellvec.io;

import org.jspecify.annotations.NullMarked;
