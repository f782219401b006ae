/** Getting in: Basic and Digest, secret headers, and form logins. Every secret is bound to an origin. */
@NullMarked
package org.harrow.fetch.auth;

import org.jspecify.annotations.NullMarked;
