/** Tables of PostgreSQL, MySQL, SQLite and other JDBC databases, which feed the embedded engine. */
@NullMarked
package dev.assay.connector.database;

import org.jspecify.annotations.NullMarked;
