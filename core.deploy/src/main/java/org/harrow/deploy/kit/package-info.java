/** Starts a third party's extension from a template. */
@NullMarked
package org.harrow.deploy.kit;

import org.jspecify.annotations.NullMarked;
