package dev.queueautoscale.sql.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.sql.database.ServerDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A PostgreSQL or MariaDB server of the test's own, with a database {@code shop} and a user {@code
 * app}.
 */
public final class LocalDatabase implements AutoCloseable {
  public static final String PASSWORD = "s3cret/p@ss";

  private static final String RUN_POSTGRES =
      "exec $(ls -d /usr/lib/postgresql/*/bin | tail -1)/postgres -D data -F -h 127.0.0.1 -p \"$1\" -k \"$PWD\"";

  private final ServerDatabase.Dialect dialect;
  private final Path directory;
  private final int port = Ports.free();
  private Process server;

  public LocalDatabase(ServerDatabase.Dialect dialect) {
    this.dialect = dialect;
    try {
      // Under root the server runs as another user, who must be able to get in.
      directory =
          Files.setPosixFilePermissions(
              Files.createTempDirectory("database"), PosixFilePermissions.fromString("rwxrwxrwx"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server =
        start(
            dialect == ServerDatabase.Dialect.POSTGRESQL
                ? """
          PATH=$PATH:$(ls -d /usr/lib/postgresql/*/bin | tail -1)
          echo "$2" >password
          initdb -D data -U app --pwfile password -A scram-sha-256 --no-sync -E UTF8 --locale C
          echo 'CREATE DATABASE shop' | postgres --single -F -D data postgres
          """
                    + RUN_POSTGRES
                : """
          PATH=$PATH:/usr/sbin
          mariadb-install-db --no-defaults --datadir="$PWD/data" --skip-test-db
          echo "CREATE DATABASE shop CHARACTER SET utf8mb4; CREATE USER app IDENTIFIED BY '$2'; GRANT ALL ON shop.* TO app;" | tr ';' '\\n' | sed '/./s/$/;/' >init.sql
          exec mariadbd --no-defaults --datadir="$PWD/data" --bind-address=127.0.0.1 --port="$1" --socket="$PWD/socket" \\
            --init-file="$PWD/init.sql" --skip-name-resolve --innodb-flush-log-at-trx-commit=0
          """);
    awaitReady();
  }

  /** Shuts PostgreSQL down without waiting for its clients, and starts it again afterwards. */
  public void restartPostgres(Runnable meanwhile) throws IOException {
    new ProcessBuilder("sh", "-c", "kill -INT " + server.pid()).start().onExit().join();
    server.onExit().join();
    meanwhile.run();
    server = start(RUN_POSTGRES);
    awaitReady();
  }

  private void awaitReady() {
    await()
        .atMost(ofSeconds(120))
        .ignoreExceptions()
        .failFast("the server ended; see " + directory, () -> !server.isAlive())
        .until(
            () -> {
              connect().close();
              return true;
            });
  }

  public String url() {
    return (dialect == ServerDatabase.Dialect.POSTGRESQL ? "postgres" : "mysql")
        + "://app:"
        + URLEncoder.encode(PASSWORD, UTF_8)
        + "@127.0.0.1:"
        + port
        + "/shop";
  }

  /** What the server's live processes have used. */
  public Duration cpuTime() {
    return Stream.concat(Stream.of(server.toHandle()), server.descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  public Connection connect() throws SQLException {
    return ServerDatabase.parse(url(), Optional.empty()).open();
  }

  private Process start(String script) {
    List<String> command =
        new ArrayList<>(
            System.getProperty("user.name").equals("root")
                ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                : List.of());
    command.addAll(List.of("sh", "-ec", script, "sh", String.valueOf(port), PASSWORD));
    try {
      return new ProcessBuilder(command)
          .directory(directory.toFile())
          .redirectErrorStream(true)
          .redirectOutput(directory.resolve("log").toFile())
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> children = server.descendants().toList();
    server.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    server.onExit().join();
    new ProcessBuilder("rm", "-rf", directory.toString()).start().onExit().join();
  }
}
