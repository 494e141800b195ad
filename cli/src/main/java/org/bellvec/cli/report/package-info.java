/** What commands print, as text and as JSON. */
@NullMarked
package org.bellvec.cli.report;

import org.jspecify.annotations.NullMarked;
