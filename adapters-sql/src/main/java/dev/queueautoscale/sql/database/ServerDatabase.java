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
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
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
          "(?i)(?:jdbc:)?(?<scheme>postgres|postgresql|pgsql|postgis|mysql2?|trilogy|mariadb)://(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?/(?<name>[\\w$.-]+)(?:\\?(?<query>[^@]*))?");

  private static final DateTimeFormatter SECOND =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final Pattern THIS_HOST =
      Pattern.compile("(localhost|127(\\.\\d+){3}|\\[::1]):.*");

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
    if (!postgres && THIS_HOST.matcher(address).matches()) {
      // MySQL 8 wants the password encrypted with its key. Over a network, an impostor could send
      // its own.
      properties.put("allowPublicKeyRetrieval", "true");
    }
    properties.putAll(options);
    return DriverManager.getConnection(
        "jdbc:" + dialect.name().toLowerCase(Locale.ROOT) + "://" + address, properties);
  }

  /** Per transaction: behind a pooler, a setting of the session would pass to the app's own. */
  @Override
  public void begin(Connection connection) throws SQLException {
    // Parallel workers would use more of the database than the time that a read takes shows.
    String alone =
        dialect == Dialect.POSTGRESQL ? "; SET LOCAL max_parallel_workers_per_gather = 0" : "";
    execute(connection, "START TRANSACTION READ ONLY" + alone);
  }

  @Override
  public boolean end(Connection connection) throws SQLException {
    execute(connection, "ROLLBACK");
    return true;
  }

  @Override
  public TimeColumn timeColumn(Connection connection, String table, String column)
      throws SQLException {
    String name = quote(column);
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + name + " FROM " + table + " WHERE 1 = 0")) {
      return switch (none.getMetaData().getColumnType(1)) {
        case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> timestamps(name);
        case Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.DECIMAL, Types.DOUBLE, Types.FLOAT ->
            numbers(name);
        default ->
            throw new SQLException(
                "the column %s is neither a timestamp nor a number; use a query that converts it"
                    .formatted(column));
      };
    }
  }

  private TimeColumn timestamps(String column) {
    boolean postgres = dialect == Dialect.POSTGRESQL;
    return new TimeColumn(
        (postgres ? "extract(epoch FROM " : "unix_timestamp(") + column + ")",
        at ->
            "%s <= '%s%s'"
                .formatted(column, SECOND.format(at.plusSeconds(1)), postgres ? "+00" : ""));
  }

  /** Seconds down to nanoseconds, which differ in size. */
  private static TimeColumn numbers(String column) {
    String seconds =
        """
        (CASE WHEN %1$s <= 100000000 THEN NULL WHEN %1$s <= 100000000000 THEN %1$s WHEN %1$s <= 100000000000000 THEN %1$s / 1e3
        WHEN %1$s <= 100000000000000000 THEN %1$s / 1e6 ELSE %1$s / 1e9 END)""";
    String notAfter =
        """
        (%1$s <= %2$s OR %1$s BETWEEN 100000000000 AND %2$s000 OR %1$s BETWEEN 100000000000000 AND %2$s000000
        OR %1$s BETWEEN 100000000000000000 AND %2$s000000000)""";
    return new TimeColumn(
        seconds.formatted(column), at -> notAfter.formatted(column, at.getEpochSecond() + 1));
  }

  @Override
  public boolean ignoresCase() {
    return dialect == Dialect.MARIADB;
  }

  @Override
  public String describe(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("RSA public key is not available")
        ? this
            + ": MySQL takes this user's password only if it is encrypted; add ?sslMode=verify-ca&serverSslCert=FILE to the URL, with the server's ca.pem, or ?serverRsaPublicKeyFile=FILE, with its public_key.pem"
        : Database.super.describe(failure);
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
