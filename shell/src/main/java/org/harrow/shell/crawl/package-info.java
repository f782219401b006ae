/** One job in the foreground: its options, its progress and its summary. */
@NullMarked
package org.harrow.shell.crawl;

import org.jspecify.annotations.NullMarked;
