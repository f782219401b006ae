/** Recognizes what earlier crawls hold already. */
@NullMarked
package org.harrow.write.dedup;

import org.jspecify.annotations.NullMarked;
