/** What the pages show and the API returns, as maps. Nothing here reads more than a bounded part of a log. */
@NullMarked
package org.harrow.console.data;

import org.jspecify.annotations.NullMarked;
