package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.config.WorkloadConfig;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code init} and the config make of apps whose jobs are in tables. */
class JobTablesImportTest {
  private static final String DATABASES =
      """
      default: &default
        adapter: postgresql
        host: db
        pool: <%= ENV.fetch("RAILS_MAX_THREADS") { 5 } %>
      production:
        primary: &primary
          <<: *default
          database: shop
          username: app
          password: <%= ENV["SHOP_DATABASE_PASSWORD"] %>
        queue:
          <<: *primary
          database: shop_queue
      """;

  private TestApp app;

  @BeforeEach
  void create(@TempDir Path directory) {
    app = new TestApp(directory);
    app.environment.put("SHOP_DATABASE_PASSWORD", "hunter2");
  }

  private TestApp rails() throws IOException {
    app.environment.put("RAILS_ENV", "production");
    return app.file("config/application.rb", "# config.good_job.enable_cron = true")
        .file("config/database.yml", DATABASES);
  }

  private void init(String worker) throws IOException {
    app.file("Procfile", "w: " + worker).init();
  }

  private String connection() throws IOException {
    return app.load().connections().get("main").store().description();
  }

  private WorkloadConfig workload() throws IOException {
    return app.load().workloads().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "bin/jobs ¦ all-queues 0-10: bin/jobs ¦ 3",
        "bundle exec good_job start ¦ all-queues 0-10: bundle exec good_job start ¦ 5",
        "good_job --queues='+a,b:2;c' --max-threads 4 --probe-port=7001 ¦ w 0-10: good_job --queues=+a,b:2;c --max-threads 4 ¦ 6",
        "GOOD_JOB_QUEUES=-a good_job --shutdown-timeout=25 ¦ all-queues 0-10: good_job --shutdown-timeout=-1 ¦ 5",
        "QUEUE=mail bundle exec rake jobs:work ¦ mail 0-10: bundle exec rake jobs:work ¦ 1",
        "bin/delayed_job -n 3 --queues=a,b start ¦ w 0-10: bin/delayed_job --queues=a,b run ¦ 1",
        "npx graphile-worker -c postgres://db/shop -j 7 --once ¦ all-queues 0-10: npx graphile-worker -c postgres://db/shop -j 7 ¦ 7"
      })
  void aWorkerKeepsItsQueuesAndShowsItsThreads(String line, String pool, int threads)
      throws IOException {
    rails();
    init(line);

    assertThat(app.pools()).containsExactly(pool);
    assertThat(workload().settings().workers().concurrency()).isEqualTo(threads);
    assertThat(app.written()).doesNotContain("hunter2");
  }

  @Test
  void aNewRailsAppGetsSolidQueueOnItsOwnDatabase() throws IOException {
    rails()
        .file("Gemfile", "gem \"solid_queue\"")
        .file(
            "config/queue.yml",
            """
            production:
              workers:
                - {queues: [urgent, default], threads: 5, processes: <%= ENV.fetch("JOB_CONCURRENCY", 2) %>}
                - queues: reports
            """
                .replace("\n", "\r\n"));
    app.environment.remove("RAILS_ENV");
    app.init();

    assertThat(app.written())
        .contains("RAILS_ENV: production", "password: ${SHOP_DATABASE_PASSWORD}");
    assertThat(connection()).isEqualTo("postgres://db:5432/shop_queue, table solid_queue_jobs");
    assertThat(workload().queues()).containsExactly("urgent", "default", "reports");
    assertThat(workload().settings().workers().concurrency()).isEqualTo(13);
    assertThat(workload().warnings())
        .anyMatch(text -> text.contains("config.solid_queue.shutdown_timeout"))
        .anyMatch(text -> text.contains("no dispatchers"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "bin/jobs ¦ config/recurring.yml ¦ production: {tidy: {command: Tidy.run, schedule: every hour}} ¦ true",
        "bin/jobs ¦ config/recurring.yml ¦ staging: {tidy: {command: Tidy.run, schedule: every hour}} ¦ false",
        "bin/jobs ¦ config/recurring.yml ¦ <%= Schedules.to_yaml %> ¦ true",
        "bin/jobs --skip-recurring ¦ config/recurring.yml ¦ tidy: {schedule: every hour} ¦ false",
        "good_job ¦ config/initializers/jobs.rb ¦ config.good_job.enable_cron = ENV['CRON'] ¦ true",
        "good_job ¦ config/environments/production.rb ¦ config.good_job = { enable_cron: false } ¦ false",
        "good_job --enable-cron ¦ Gemfile ¦ # ¦ true",
        "graphile-worker -c postgres://db/shop ¦ crontab ¦ 0 4 * * * tidy ¦ true",
        "graphile-worker -c postgres://db/shop ¦ crontab ¦ # 0 4 * * * tidy ¦ false"
      })
  void aWorkerIsKeptWhereAScheduleCannotBeRuledOut(
      String line, String file, String text, boolean kept) throws IOException {
    rails().file("package.json", "{}").file(file, text);
    init(line);

    assertThat(connection().contains("one worker kept")).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "good_job ¦ [good_job] ¦ [good_job, \"--queues={queue}\"] ¦ stands for all of them",
        "good_job ¦ [good_job] ¦ [good_job, --queues=a] ¦ serves a, so",
        "good_job ¦ [good_job] ¦ [good_job, --shutdown-timeout=25] ¦ add --shutdown-timeout=-1",
        "good_job ¦ postgresql: ¦ mysql: ¦ must be a postgres:// URL",
        "bin/delayed_job run ¦ run] ¦ start] ¦ write run in place of start"
      })
  void whatWouldHarmOrMissJobsIsRefused(String line, String from, String to, String problem)
      throws IOException {
    rails();
    init(line);
    app.file("queue-autoscale.yaml", app.written().replace(from, to));

    assertThatThrownBy(app::load).hasMessageContaining(problem).hasMessageNotContaining("hunter2");
  }

  @Test
  void aSymfonyAppGetsAPoolForEachTransportButThatOfItsFailures() throws IOException {
    app.file(
            ".env",
            "DATABASE_URL=postgresql://app:!ChangeMe!@127.0.0.1/app\nDSN=doctrine://default?auto_setup=0")
        .file(".env.local", "DATABASE_URL=\"postgresql://app:hunter2@db/shop?serverVersion=16\"")
        .file(
            "config/packages/messenger.yaml",
            """
            framework:
              messenger:
                failure_transport: failed
                transports:
                  async: '%env(DSN)%'
                  events: 'kafka://broker'
                  failed: 'doctrine://default?queue_name=failed'
                  sync: 'sync://'
            """);
    assertThat(app.init()).contains("no driver reads all of its transports [events]");
    app.environment.put("QUEUE_PASSWORD", "hunter2");

    assertThat(app.written()).doesNotContain("hunter2");
    assertThat(app.pools()).containsExactly("async 0-10: php bin/console messenger:consume async");
    assertThat(connection()).isEqualTo("postgres://db:5432/shop, table messenger_messages");
    assertThat(workload().warnings()).singleElement().asString().contains("check_delayed_interval");
  }

  @Test
  void anAppsFileThatCannotBeReadIsNamed() throws IOException {
    app.file("config/packages/messenger.yaml", "framework:\n\tmessenger: {}");
    assertThatThrownBy(app::init).hasMessageContainingAll("messenger.yaml", "not valid YAML");

    rails().file("config/queue.yml", "<%= Workers.to_yaml %>");
    init("bin/jobs");
    assertThat(workload().settings().workers().concurrency()).isOne();
    assertThat(workload().warnings()).anyMatch(text -> text.contains("threads are unknown"));
  }

  @Test
  void aSymfonyWorkerKeepsItsOrderOfTransports() throws IOException {
    app.environment.put("DATABASE_URL", "mysql://db/shop");
    init("php bin/console messenger:consume high --time-limit 3600 low -vv");

    assertThat(app.pools())
        .containsExactly(
            "w 0-10: php bin/console messenger:consume --time-limit 3600 -vv high low");
  }
}
