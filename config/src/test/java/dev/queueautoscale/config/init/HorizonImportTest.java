package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Has real PHP evaluate an app's files, with the Laravel that Debian installs. */
@Tag("frameworks")
class HorizonImportTest {
  private static final String DATABASE =
      """
      <?php
      use Illuminate\\Support\\Str;
      return [
        'connections' => ['sqlite' => ['driver' => 'sqlite', 'database' => database_path('jobs.db')]],
        'redis' => [
          'options' => ['prefix' => env('REDIS_PREFIX', Str::slug(env('APP_NAME'), '_').'_db_')],
          'jobs' => ['host' => '127.0.0.1', 'port' => env('JOBS_PORT', 6379), 'database' => 5, 'password' => env('JOBS_PW')],
        ],
      ];
      """;
  private static final String QUEUE =
      """
      <?php
      return ['default' => 'table', 'connections' => [
        'redis' => ['driver' => 'redis', 'connection' => 'jobs', 'queue' => 'usual'],
        'table' => ['driver' => 'database', 'connection' => 'sqlite', 'table' => 'work', 'retry_after' => 400],
      ]];
      """;

  private TestApp app;

  @BeforeEach
  void create(@TempDir Path directory) throws IOException {
    // As root, PHP is run as another user.
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    app =
        new TestApp(directory)
            .file("artisan", "")
            .file("config/database.php", DATABASE)
            .file("config/queue.php", QUEUE);
    app.file(".env", "APP_NAME='My Shop'\nJOBS_PORT=1\nJOBS_PW='hunter2}'\nMOST=12");
  }

  private String init(String code) throws IOException {
    return app.file("config/horizon.php", "\uFEFF<?php\n" + code).init();
  }

  @Test
  void keepsEachSupervisorOfTheAppsEnvironment() throws IOException {
    String told =
        init(
            """
        enum Lane: string { case Mail = 'mail'; }
        return [
          'waits' => ['redis:mail' => 15],
          'defaults' => ['main' => ['connection' => 'redis', 'queue' => ['high', Lane::Mail], 'balance' => 'auto', 'timeout' => 80]],
          'environments' => [
            'local' => ['main' => ['maxProcesses' => 1]],
            'prod*' => [
              'main' => ['minProcesses' => 2, 'maxProcesses' => 6, 'tries' => 3, 'balanceMaxShift' => 1],
              'ordered' => ['connection' => 'redis', 'queue' => 'b,a', 'balance' => false, 'processes' => 4, 'backoff' => [1, 5]],
              'plain' => ['connection' => 'redis', 'max_processes' => 2 * 1, 'force' => true],
              'off' => ['connection' => 'redis', 'queue' => ['off'], 'maxProcesses' => 0],
            ],
          ],
        ];
        """);
    app.environment.put("JOBS_PW", "hunter2}");
    assertThat(app.pools())
        .containsExactly(
            "high 2-6: php artisan queue:work redis --queue=high --tries=3 --timeout=80",
            "mail 2-6: php artisan queue:work redis --queue=mail --tries=3 --timeout=80",
            "usual 0-2: php artisan queue:work redis --queue=usual --tries=0 --force",
            "ordered 0-4: php artisan queue:work redis --queue=b,a --tries=0 --backoff=1,5");
    assertThat(app.written()).contains("target_seconds: 15", "max_total_workers: 12", "prefix: ");
    assertThat(told)
        .contains("horizon.php:9: main: not carried over: balance-max-shift", "off: not imported")
        .containsOnlyOnce("failed_jobs");
    assertThat(told + app.written()).doesNotContain("hunter2");
  }

  @Test
  void whatComesFromEnvStaysAVariable() throws IOException {
    String told =
        init(
            """
        return ['environments' => ['production' => ['main' => [
          'connection' => 'redis', 'queue' => [env('SITE', 'eu').'-mail'],
          'maxProcesses' => (int) env('MOST', 3), 'timeout' => env('SECONDS', 90), 'memory' => env('MOST') * 10,
        ]]]];
        """);
    assertThat(app.written())
        .contains(
            "url: \"redis://127.0.0.1:${JOBS_PORT:-1}/5\"",
            "password: ${JOBS_PW}",
            "prefix: \"${REDIS_PREFIX:-my_shop_db_}\"",
            "${MOST:-12}",
            "${SITE:-eu}-mail");
    assertThat(told).contains("JOBS_PW, for").doesNotContain("hunter2");
    app.environment.putAll(Map.of("JOBS_PW", "x", "SECONDS", "7"));
    assertThat(app.pools())
        .containsExactly(
            "eu-mail 0-12: php artisan queue:work redis --queue=eu-mail --tries=0 --memory=120 --timeout=7");
  }

  @Test
  void aSupervisordProgramLeadsToTheFileAndLendsItsVariables() throws IOException {
    app.file(
        "horizon.conf",
        "[program:horizon]\ncommand=php @APP/artisan horizon --environment=staging\nenvironment=MOST=5");
    init(
        "return ['environments' => ['staging' => ['s' => ['connection' => 'redis', 'maxProcesses' => env('MOST')]]]];");
    assertThat(app.written())
        .contains("workers: {max: 5}", "MOST: 5", app.directory + "/artisan, \"queue:work\"");
  }

  @Test
  void withoutHorizonTheDefaultConnectionIsFound() throws IOException {
    app.init();
    assertThat(app.written())
        .contains(
            "driver: laravel-database",
            "sqlite:" + app.directory + "/database/jobs.db",
            "table: work",
            "retry_after_seconds: 400");
    assertThat(app.pools()).hasSize(2);
  }

  @Test
  void phpNeverRunsAsRoot() throws IOException {
    app.file("horizon.conf", "[program:horizon]\ncommand=php @APP/artisan horizon\nuser=root");
    init(
        "return ['environments' => ['*' => ['s' => ['connection' => 'redis', 'queue' => 'uid'.posix_geteuid()]]]];");
    assertThat(app.written()).containsPattern("uid[1-9]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "return [~'a' => 1~'hunter2' => 2]; | horizon.php:4: PHP says: syntax error",
        "return [~'a' => App\\Lanes::ALL]; | horizon.php:3: PHP says: Class \"App\\Lanes\" not found; run composer install",
        "function a() {}~function a() {} | horizon.php:3: PHP says: Cannot redeclare",
        "return ['environments' => ['local' => []]]; | has no environment 'production'; set APP_ENV to one of local",
        "return 1; | returns no 'environments'"
      })
  void aFileThatCannotBeEvaluatedGetsItsLineAndTheCause(String code, String problem) {
    assertThatThrownBy(() -> init(code.replace("~", "\n")))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }
}
