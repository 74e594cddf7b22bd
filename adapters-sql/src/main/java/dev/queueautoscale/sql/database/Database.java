package dev.queueautoscale.sql.database;

import java.sql.Connection;
import java.sql.SQLException;

/** A database that holds job tables. Its text form holds no secret. */
public interface Database {
  /** A connection that can't write. */
  Connection open() throws SQLException;

  /** SQL that turns a time column into Unix seconds. */
  String unixSeconds(String column);

  /** SQL that names a table or column, whatever characters it has. */
  String quote(String identifier);
}
