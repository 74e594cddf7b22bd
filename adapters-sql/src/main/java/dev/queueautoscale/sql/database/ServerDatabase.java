package dev.queueautoscale.sql.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URL;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * PostgreSQL, MySQL or MariaDB.
 *
 * @param address host, port and database, as in {@code db:5432/shop}
 * @param options the JDBC driver's, with the user and the password
 */
public record ServerDatabase(Dialect dialect, String address, Map<String, String> options)
    implements Database {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?:jdbc:)?(?<scheme>postgres|postgresql|pgsql|mysql|mariadb)://(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?/(?<name>[\\w$.-]+)(?:\\?(?<query>[^@]*))?");

  /** Silenced, since we report failures ourselves. An unreferenced logger loses its level. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.postgresql");

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  /** The kinds of server. */
  public enum Dialect {
    POSTGRESQL,
    MARIADB
  }

  /** Fails with an {@link IllegalArgumentException} that quotes no part of the URL. */
  public static ServerDatabase parse(String text, Optional<String> password) {
    Matcher url = URL.matcher(text.strip());
    if (!url.matches()) {
      throw new IllegalArgumentException(
          "must look like postgres://user:password@host/database, mysql://user:password@host/database or sqlite:jobs.db");
    }
    boolean postgres = url.group("scheme").toLowerCase(Locale.ROOT).startsWith("p");
    Map<String, String> options = new HashMap<>();
    Stream.ofNullable(url.group("query"))
        .flatMap(Pattern.compile("&")::splitAsStream)
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> options.put(decode(pair[0]), pair.length > 1 ? decode(pair[1]) : "true"));
    Optional.ofNullable(url.group("user")).ifPresent(user -> options.put("user", decode(user)));
    password
        .or(() -> Optional.ofNullable(url.group("password")).map(ServerDatabase::decode))
        .ifPresent(secret -> options.put("password", secret));
    String port = Objects.requireNonNullElse(url.group("port"), postgres ? "5432" : "3306");
    return new ServerDatabase(
        postgres ? Dialect.POSTGRESQL : Dialect.MARIADB,
        url.group("host").toLowerCase(Locale.ROOT) + ":" + port + "/" + url.group("name"),
        options);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("has a stray %; write it as %25, or use the password key");
    }
  }

  @Override
  public List<String> secrets() {
    return options.entrySet().stream()
        .filter(option -> option.getKey().toLowerCase(Locale.ROOT).contains("password"))
        .map(Map.Entry::getValue)
        .toList();
  }

  @Override
  public Connection open() throws SQLException {
    boolean postgres = dialect == Dialect.POSTGRESQL;
    Properties properties = new Properties();
    long unit = postgres ? 1 : 1000;
    properties.put("connectTimeout", String.valueOf(2 * unit));
    properties.put("socketTimeout", String.valueOf((TIMEOUT.toSeconds() + 1) * unit));
    // Named statements would not survive a pooler, and a server must not be able to ask
    // for our files.
    properties.putAll(
        postgres
            ? Map.of("ApplicationName", "queue-autoscale", "prepareThreshold", "0")
            : Map.of("allowLocalInfile", "false", "sessionVariables", "time_zone='+00:00'"));
    properties.putAll(options);
    return DriverManager.getConnection(
        "jdbc:" + dialect.name().toLowerCase(Locale.ROOT) + "://" + address, properties);
  }

  /** Per transaction: behind a pooler, a setting of the session would pass to the app's own. */
  @Override
  public void begin(Connection connection) throws SQLException {
    execute(connection, "START TRANSACTION READ ONLY");
  }

  @Override
  public boolean end(Connection connection) throws SQLException {
    execute(connection, "ROLLBACK");
    return true;
  }

  @Override
  public String unixSeconds(Connection connection, String table, String column)
      throws SQLException {
    String name = quote(column);
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + name + " FROM " + table + " WHERE 1 = 0")) {
      return switch (none.getMetaData().getColumnType(1)) {
        case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
            dialect == Dialect.POSTGRESQL
                ? "extract(epoch FROM " + name + ")"
                : "unix_timestamp(" + name + ")";
        case Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.DECIMAL, Types.DOUBLE, Types.FLOAT ->
            "(CASE WHEN %1$s > 1e17 THEN %1$s / 1e9 WHEN %1$s > 1e14 THEN %1$s / 1e6 WHEN %1$s > 1e11 THEN %1$s / 1e3 WHEN %1$s > 1e8 THEN %1$s END)"
                .formatted(name);
        default ->
            throw new SQLException(
                "the column %s is neither a timestamp nor a number; use a query that converts it"
                    .formatted(column));
      };
    }
  }

  @Override
  public String untyped(String column) {
    return "CAST(NULL AS CHAR)";
  }

  @Override
  public String quote(String identifier) {
    String mark = dialect == Dialect.POSTGRESQL ? "\"" : "`";
    return mark + identifier.replace(mark, mark + mark) + mark;
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public String toString() {
    return (dialect == Dialect.POSTGRESQL ? "postgres://" : "mysql://") + address;
  }
}
