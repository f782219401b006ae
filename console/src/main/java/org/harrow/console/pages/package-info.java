/** The console's pages: Mustache templates over the API's own data. */
@NullMarked
package org.harrow.console.pages;

import org.jspecify.annotations.NullMarked;
