/** The built-in tasks that work on jobs: scheduled launches and the pruning of checkpoints. */
@NullMarked
package org.harrow.tasks.jobs;

import org.jspecify.annotations.NullMarked;
