package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerCommandsTest {
  @TempDir private Path directory;

  private Config load(String driver, String keys) throws IOException {
    String yaml =
        """
        app: shop
        connections:
          main:
            driver: %s
            url: redis://localhost
            %s
        queues: {emails: {}}
        """
            .formatted(driver, keys.replace("\n", "\n    "));
    Path file = Files.writeString(directory.resolve("c.yaml"), yaml);
    return new ConfigLoader(file, Map.of("DB", "swordfish", "SITE", "x7-Kq2/9z")).whole();
  }

  private WorkerCommand command(String driver, String keys) throws IOException {
    return load(driver, keys).catalog().configured().get(0).command();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      redis-list    | [runuser, -u, www-data, --, php, -d, x=1, w.php] | user: www-data and command: [php, -d, x=1, w.php]
      redis-list    | [env, A=1, /bin/su, -s, /bin/sh, app, -c, "w {queue}"] | user: app and command: [env, A=1, sh, -c, 'w {queue}']
      redis-list    | [setsid, -f, sh, -c, "exec sleep 25"]           | command: [sh, -c, 'exec sleep 25']
      redis-list    | [setsid, w, --api-key=abcdef]                   | command: [w, --api-key=***]
      rq            | [env, docker, exec, app, rq, worker]            | command: [rq, worker, --with-scheduler, '{queue}']
      redis-list    | [env, docker, run, --rm, -d, app]               | can't be followed
      celery        | [env, celery, worker, --detach]                 | command: [env, celery, worker]
      laravel-redis | [env, php, artisan, "queue:listen"]             | command: [env, php, artisan, queue:work, --max-jobs=1]
      """)
  void aCommandThatCannotBeStoppedSafelyIsRefusedWithTheLineToWrite(
      String driver, String command, String remedy) {
    assertThatThrownBy(() -> load(driver, "command: " + command))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("c.yaml", "command", remedy);
  }

  @Test
  void aWrappersNameIsHarmlessAsAnArgument() throws IOException {
    assertThat(command("redis-list", "command: [env, sh, su, screen]").arguments())
        .endsWith("su", "screen");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [env, celery, -A, shop, worker, -c, "1"]          | env celery -A shop worker --hostname=celery-emails-3@%h -c 1
      [env, celery, worker, -n, "mail@%n"]              | env celery worker -n mail-emails-3@%n
      [env, celery, worker, "--hostname={queue}"]       | env celery worker --hostname=emails-3@%h
      [env, celery, worker, -n, "w{slot}@%h"]           | env celery worker -n w3@%h
      [sh, -c, "exec celery -A shop worker -Q {queue}"] | sh -c exec celery -A shop worker --hostname=celery-emails-3@%h -Q emails
      [sh, -c, "nice -n 5 celery worker -n w@%h"]       | sh -c nice -n 5 celery worker -n w-emails-3@%h
      [sh, work]                                        | sh work
      """)
  void eachCeleryWorkerHasItsOwnName(String written, String started) throws IOException {
    assertThat(String.join(" ", command("celery", "command: " + written).inSlot(3).arguments()))
        .isEqualTo(started);
  }

  @Test
  void theProcessKeysReachTheCommand() throws IOException {
    String me = System.getProperty("user.name");
    Config config =
        load(
            "redis-list",
            "command: [sh]\nenv: {PORT: '90{slot}'}\nnice: 5\nstop_signal: sigUsr2\nuser: " + me);
    WorkerCommand command = config.catalog().configured().get(0).command();

    assertThat(command.nice()).isEqualTo(5);
    assertThat(command.user().map(Account::name)).contains(me);
    assertThat(command.conduct().stopPlan().signal()).isEqualTo(Signal.USR2);
    assertThat(command.inSlot(7).environment()).containsEntry("PORT", "907");
    assertThat(config.rootWarning()).isEmpty();
    assertThat(load("redis-list", "command: [sh]").rootWarning().isPresent())
        .isEqualTo(me.equals("root"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      redis-list    | user: no-such-user | who is not a user of this host
      redis-list    | nice: 20           | from -20 to 19
      redis-list    | stop_signal: KILL  | one of TERM, INT
      celery        | stop_signal: QUIT  | write stop_signal: TERM
      laravel-redis | stop_signal: INT   | write stop_signal: TERM
      """)
  void aWrongProcessKeyIsNamed(String driver, String key, String remedy) {
    assertThatThrownBy(() -> load(driver, "command: [sh]\n" + key))
        .hasMessageContainingAll(key.substring(0, key.indexOf(':')), remedy);
  }

  @Test
  void whatCheckHidesOfACommandIsMaskedInOutputToo() throws IOException {
    Secrets secrets =
        load(
                "redis-list",
                "command: [sh, --api-key=abc123, '--password=${DB}', --token, t0k3n, '--site=${SITE}', 'pg://app:p%40ss%2Fw@db', '--queue={queue}']")
            .secrets();

    assertThat(
            secrets.mask(
                "abc123 swordfish t0k3n x7-Kq2/9z x7-Kq2\\/9z p%40ss%2Fw p@ss/w --db-secret=x --queue=emails"))
        .isEqualTo("*** *** *** *** *** *** *** --db-secret=*** --queue=emails");
  }
}
