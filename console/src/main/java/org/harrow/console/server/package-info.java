/** Starts Felix's HTTP whiteboard, with or without TLS. */
@NullMarked
package org.harrow.console.server;

import org.jspecify.annotations.NullMarked;
