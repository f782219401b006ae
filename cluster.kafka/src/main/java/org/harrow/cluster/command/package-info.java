/** What an operator can ask of a cluster. */
@NullMarked
package org.harrow.cluster.command;

import org.jspecify.annotations.NullMarked;
