/** The queues and the seen set; politeness, retries and budgets. */
@NullMarked
package org.harrow.engine.frontier;

import org.jspecify.annotations.NullMarked;
