/** Templates for jobs, from a folder and from bundles. */
@NullMarked
package org.harrow.container.profiles;

import org.jspecify.annotations.NullMarked;
