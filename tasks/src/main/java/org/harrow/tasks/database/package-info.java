/** The database that holds the tasks' records: embedded H2, or PostgreSQL. */
@NullMarked
package org.harrow.tasks.database;

import org.jspecify.annotations.NullMarked;
