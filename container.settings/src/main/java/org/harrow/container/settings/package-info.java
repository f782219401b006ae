/** The container's stored settings, in Configuration Admin. */
@NullMarked
package org.harrow.container.settings;

import org.jspecify.annotations.NullMarked;
