/** job.yaml, its overrides, and their checks. */
@NullMarked
package org.harrow.engine.config;

import org.jspecify.annotations.NullMarked;
