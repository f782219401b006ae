/** The sites that are crawled, each on a loopback address of its own. */
@NullMarked
package org.harrow.bench.web;

import org.jspecify.annotations.NullMarked;
