/** Seeds from a SQL query. Start at {@link org.harrow.seeds.jdbc.JdbcSeeds}. */
@NullMarked
package org.harrow.seeds.jdbc;

import org.jspecify.annotations.NullMarked;
