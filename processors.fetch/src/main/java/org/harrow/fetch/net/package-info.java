/** Connections: dialling, proxies, TLS, the pool, and the watchdog that ends transfers which take too long. */
@NullMarked
package org.harrow.fetch.net;

import org.jspecify.annotations.NullMarked;
