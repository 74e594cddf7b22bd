package dev.queueautoscale.sql.database;

import java.sql.Connection;
import java.sql.SQLException;

/** A database that holds job tables. Its text form holds no secret. */
public interface Database {
  /** A connection for one round of reads. It can't write, and stops a query that runs too long. */
  Connection open() throws SQLException;

  /** SQL that turns a time column into Unix seconds, or into NULL if it can't be read. */
  String unixSeconds(String column);

  /** SQL that names a table or column, whatever characters it has. */
  String quote(String identifier);
}
