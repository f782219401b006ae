/** The address rule, which keeps sites from leading a crawl into the crawler's own network. */
@NullMarked
package org.harrow.fetch.address;

import org.jspecify.annotations.NullMarked;
