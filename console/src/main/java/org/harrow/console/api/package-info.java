/** The JSON API, the metrics and the health check. */
@NullMarked
package org.harrow.console.api;

import org.jspecify.annotations.NullMarked;
