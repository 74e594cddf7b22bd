package dev.queueautoscale.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.redis.testing.SharedRedis;
import dev.queueautoscale.sql.database.SqliteLibrary;
import io.lettuce.core.AclSetuserArgs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitAndCheckTest {
  private final SharedRedis redis = SharedRedis.emptied();
  private Path file;

  @BeforeEach
  void name(@TempDir Path directory) {
    file = directory.resolve("c.yaml");
  }

  private Invocation init(String url) {
    return Invocation.of("", "init", "-c", file, "--url", url, "--", "sh", "{queue}");
  }

  private Invocation check() throws IOException {
    Files.writeString(file, "state_dir: .\n", StandardOpenOption.APPEND);
    return Invocation.of("", "check", "-c", file);
  }

  @ParameterizedTest
  @CsvSource({
    "laravel-redis, shop-database-queues:emails, '', ''",
    "sidekiq, queue:emails, queues, emails",
    "sidekiq, old:queue:emails, old:queues, emails",
    "rq, rq:queue:emails, rq:queues, rq:queue:emails",
    "celery, emails, _kombu.binding.emails, emails",
    "bullmq, jobs:emails:wait, '', ''",
    "redis-list, emails, '', ''"
  })
  void initFindsTheFrameworkAndCheckAcceptsWhatItWrites(
      String driver, String list, String set, String member) throws IOException {
    redis.client().rpush(list, "1", "2");
    if (!set.isEmpty()) {
      redis.client().sadd(set, member);
    } else if (driver.equals("bullmq")) {
      redis.client().hset("jobs:emails:meta", "version", "5");
    }
    assertThat(init(redis.url()).out()).contains("for " + driver + ", with 1 queue");
    assertThat(file).content().contains("jobs will wait for part of it");
    Invocation checked = check();
    assertThat(checked.code()).as(checked.err()).isZero();
    assertThat(checked.out()).contains("emails: 2 jobs waiting");
  }

  @Test
  void aWorkerThatIsGivenNoQueueServesAllThoseOfItsJobTable(@TempDir Path directory)
      throws Exception {
    String url = "sqlite:" + directory.resolve("app.db");
    SqliteLibrary.load(directory);
    try (java.sql.Connection app = DriverManager.getConnection("jdbc:" + url);
        Statement sql = app.createStatement()) {
      sql.execute(
          "CREATE TABLE delayed_jobs (queue, attempts, run_at, locked_at, locked_by, failed_at)");
      sql.execute(
          "INSERT INTO delayed_jobs (queue, run_at) VALUES ('emails', '2020-01-01 00:00:00'), (NULL, '2020-01-01 00:00:00')");
    }

    assertThat(Invocation.of("", "init", "-c", file, "--url", url, "--", "sh").out())
        .contains("for delayed-job");
    assertThat(check().out()).contains("all-queues: 2 jobs waiting").doesNotContain("not scaled");
  }

  @Test
  void initNeverOverwritesAndNeverWritesAPassword() throws IOException {
    redis.client().rpush("queue:emails", "1");
    redis
        .client()
        .aclSetuser(
            "init", AclSetuserArgs.Builder.on().addPassword("hunter2/@").allKeys().allCommands());
    String url = redis.url().replace("://", "://init:hunter2%2F%40@");
    assertThat(init(url).out()).contains("QUEUE_PASSWORD").doesNotContain("hunter2");
    String written = Files.readString(file);
    assertThat(written)
        .contains("redis://init:@", "password: ${QUEUE_PASSWORD}")
        .doesNotContain("hunter2");
    assertThat(init(redis.url()).code()).isEqualTo(2);
    assertThat(file).hasContent(written);
  }

  @Test
  void initTellsRqsWorkersWhereRedisIsAndRefusesAPasswordInTheCommand() {
    assertThat(
            Invocation.of(
                    "",
                    "init",
                    "-c",
                    file,
                    "--url",
                    redis.url(),
                    "--driver",
                    "rq",
                    "--",
                    "sh",
                    "--db-password=hunter2")
                .code())
        .isEqualTo(2);
    Invocation.of("", "init", "-c", file, "--url", redis.url() + "/3", "--driver", "rq");
    assertThat(file).content().contains("RQ_REDIS_URL: \"" + redis.url() + "/3\"");
  }

  @Test
  void initDoesNotGuessBetweenAppsOrFromNothing() {
    assertThat(init(redis.url()).err()).contains("found no queues", "--driver");
    redis.client().rpush("a_queues:x", "1");
    redis.client().rpush("b_queues:x", "1");
    assertThat(init(redis.url()).err())
        .contains("--driver laravel-redis --prefix 'a_'", "--prefix 'b_'");
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"php/emails, false", "php/*, false", "php/other, true"})
  void aQueueThatAnotherConnectionScalesIsNoNearMatch(String other, boolean named)
      throws IOException {
    redis.client().rpush("laravel_database_queues:emails", "1");
    Files.writeString(
        file,
        """
        app: shop
        connections:
          php: {driver: laravel-redis, url: "%1$s", command: [sh, "{queue}"]}
          ruby: {driver: sidekiq, url: "%1$s", command: [sh, "{queue}"]}
        queues: {ruby/emails: {}, "%2$s": {}}
        """
            .formatted(redis.url(), other));
    String out = check().out();
    assertThat(out).contains("no such key: queue:emails");
    assertThat(out.contains("WARNING: there is a")).as(out).isEqualTo(named);
  }

  @Test
  void checkShowsTheKeysThatItReadAndTheNearMatch() throws IOException {
    redis.client().rpush("shop_database_queues:emails", "1");
    Files.writeString(
        file,
        "app: shop\nconnections: {main: {driver: laravel-redis, url: \"%s\", command: [sh]}}\nqueues: {emails: {}}\n"
            .formatted(redis.url()));
    assertThat(check().out())
        .contains(
            "no such key: laravel_database_queues:emails",
            "set prefix: \"shop_database_\"",
            System.getProperty("user.name").equals("root") ? "2 warnings" : "1 warning");
  }
}
