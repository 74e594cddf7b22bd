package dev.queueautoscale.sql.source;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks a table up in the catalog. Names of columns come back in lower case.
 *
 * @param table with its schema before a dot, if it has one
 */
public record TableSchema(Connection connection, String table) {
  /** Each with the name of its type. None if there is no such table. */
  public Map<String, String> columns() throws SQLException {
    Map<String, String> columns = new HashMap<>();
    try (ResultSet rows = connection.getMetaData().getColumns(catalog(), schema(), name(), "%")) {
      while (rows.next()) {
        // The name was taken for a pattern, in which _ is any letter.
        if (rows.getString("TABLE_NAME").equalsIgnoreCase(name())) {
          columns.put(lower(rows, "COLUMN_NAME"), lower(rows, "TYPE_NAME"));
        }
      }
    }
    return columns;
  }

  /** The primary key, if that is one column of whole numbers. */
  public Optional<String> serialKey() throws SQLException {
    Map<String, String> columns = columns();
    List<String> key = new ArrayList<>();
    if (!columns.isEmpty()) {
      try (ResultSet rows = connection.getMetaData().getPrimaryKeys(catalog(), schema(), name())) {
        while (rows.next()) {
          key.add(rows.getString("COLUMN_NAME"));
        }
      }
    }
    return key.stream()
        .filter(
            column ->
                key.size() == 1
                    && columns
                        .getOrDefault(column.toLowerCase(Locale.ROOT), "")
                        .matches("(big)?(int(eger|[48])?|serial)( unsigned)?"))
        .findFirst();
  }

  /** Whether any index has the column. */
  boolean indexes(String column) throws SQLException {
    try (ResultSet rows =
        connection.getMetaData().getIndexInfo(catalog(), schema(), name(), false, true)) {
      while (rows.next()) {
        if (column.equalsIgnoreCase(rows.getString("COLUMN_NAME"))) {
          return true;
        }
      }
    }
    return false;
  }

  private static String lower(ResultSet row, String column) throws SQLException {
    return String.valueOf(row.getString(column)).toLowerCase(Locale.ROOT);
  }

  private String name() {
    return table.substring(table.lastIndexOf('.') + 1);
  }

  private Optional<String> qualifier() {
    return table.contains(".")
        ? Optional.of(table.substring(0, table.lastIndexOf('.')))
        : Optional.empty();
  }

  /** MySQL calls a schema a catalog. */
  private @Nullable String catalog() throws SQLException {
    boolean hasSchemas = connection.getMetaData().supportsSchemasInDataManipulation();
    return hasSchemas ? null : qualifier().orElse(connection.getCatalog());
  }

  private @Nullable String schema() throws SQLException {
    return qualifier().orElse(connection.getSchema());
  }
}
