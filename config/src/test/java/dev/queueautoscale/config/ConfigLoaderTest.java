package dev.queueautoscale.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigLoaderTest {
  private static final String HEAD =
      """
      app: shop
      connections:
        main: {driver: redis-list, url: "redis://localhost", command: [sh, "{queue}", "--all={queue}"]}
      """;

  @TempDir private Path directory;
  private final Map<String, String> environment = new HashMap<>();

  private ConfigLoader loader(String yaml) throws IOException {
    return new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), environment);
  }

  private WorkloadSettings settings(String yaml) throws IOException {
    return loader(HEAD + yaml).whole().catalog().configured().get(0).settings();
  }

  private List<String> problems(String yaml) throws IOException {
    try {
      loader(yaml).whole();
      return List.of();
    } catch (BadInputException e) {
      return e.getMessage()
          .lines()
          .map(line -> line.strip().replace(directory + "/", ""))
          .filter(line -> !line.endsWith("config:"))
          .toList();
    }
  }

  @Test
  void overridesAreMergedKeyByKeyOverDefaultsAndProfile() throws IOException {
    WorkloadSettings settings =
        settings(
            """
        sla_defaults: {profile: bursty, sla: {percentile: 75}, workers: {max: 7}}
        queues:
          emails: {sla: {target_seconds: 2.5}, forecast: {policy: hint}}
        """);
    assertThat(settings.sla()).isEqualTo(new SlaSettings(ofMillis(2500), 75, ofSeconds(600), 20));
    assertThat(List.of(settings.workers().min(), settings.workers().max())).containsExactly(0, 7);
    assertThat(List.<Object>of(settings.forecast().policy(), settings.forecast().horizon()))
        .containsExactly(StandardPolicy.HINT, ofSeconds(120));
  }

  @Test
  void aQueuesOwnProfileReplacesOnlyWhatProfilesSet() throws IOException {
    WorkloadSettings settings =
        settings(
            """
        sla_defaults: {workers: {max: 7, shutdown_timeout_seconds: 90}}
        queues:
          emails: {profile: critical, workers: {min: 0}}
        """);
    assertThat(settings.workers())
        .isEqualTo(
            new WorkerSettings(
                0,
                50,
                1,
                Duration.ZERO,
                WorkerSettings.DEFAULT.linger(),
                new Timeouts(Optional.of(ofSeconds(90)), Optional.empty()),
                Recycling.NEVER,
                true,
                false));
  }

  @Test
  void everyProblemIsListedWithItsLine() throws IOException {
    assertThat(
            problems(
                """
        app: shop
        connections:
          main:
            driver: redis-list
            url: ${REDIS_URL}/${DB}
            command: [./missing]
        queues:
          emails:
            sla: {target_secnds: 30, percentile: 96}
            max: 3
            workers: {min: 4, max: 2, sleep_seconds: 3s}
            forecast:
              forecaster: com.example.Missing
              policy: java.lang.String
              horizon_seconds: 0
        limits: {max_cpu_percent: 0}
        """))
        .containsExactlyInAnyOrder(
            "c.yaml:5: connections.main.url uses ${REDIS_URL}, which is not set; set it, or give a default as ${REDIS_URL:-value}",
            "c.yaml:5: connections.main.url uses ${DB}, which is not set; set it, or give a default as ${DB:-value}",
            "c.yaml:6: connections.main.command names the program './missing', which was not found from "
                + directory
                + "; mend the path, or set directory",
            "c.yaml:9: queues.emails.sla.percentile must be 50, 75, 90, 95 or 99",
            "c.yaml:9: queues.emails.sla.target_secnds is not a known key; did you mean target_seconds?",
            "c.yaml:10: queues.emails.max is not a known key; did you mean workers.max?",
            "c.yaml:11: queues.emails.workers.sleep_seconds must be a number from -1e9 to 1e9, without a unit, not '3s'",
            "c.yaml:11: queues.emails.workers.max (2) must be at least min (4); set both",
            "c.yaml:13: queues.emails.forecast.forecaster names 'com.example.Missing', which is unknown; use linear-regression, or the full name of a class in a jar in plugins_dir",
            "c.yaml:14: queues.emails.forecast.policy names java.lang.String, which must implement "
                + ForecastPolicy.class.getName(),
            "c.yaml:15: queues.emails.forecast.horizon_seconds must be above 0",
            "c.yaml:16: limits.max_cpu_percent must be from 1 to 1000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "queues: {a: {}, a: {}} | queues.a is already set on line 4",
        "queues: [a, b] | queues must be a block",
        "queues: {a: {command: ./worker --fast}} | must be a list",
        "queues: {a: {command: [sh, {queue}]}} | quote text with braces",
        "queues: {a: {command: [sh -c x]}} | an item of its own",
        "queues: {a: {command: [./c.yaml]}} | chmod +x",
        "queues: {a: {command: []}} | must name a program",
        "queues: {a: {directory: nowhere}} | must be a directory",
        "queues: {a: {connection: other}} | must be one of main",
        "queues: {a: {workers: {max: }}} | has no value",
        "queues: {a: {workers: {max: 2.5}}} | whole number",
        "queues: {a: {profile: exclusive, workers: {max: 2}}} | must be 1 under the exclusive profile",
        "queues: {a: {forecast: {history_seconds: 10}}} | (10 s) must be at least horizon_seconds (60 s)",
        "queues: {a: {}}\\ngroups: {g: {queues: [a]}} | which 'a' already serves",
        "queues: {a: {}}\\nhttp: {listen: '0.0.0.0:9464'} | needs http.token",
        "queues: {a: {}}\\nhttp: {token: \"sixteen-characters\\tand a tab\"} | control character",
        "queues: {a: {}}\\nlisteners: [java.lang.String] | that implements",
        "queues: {a: {}}\\ncluster: {leader_lease_seconds: 40} | must be longer than leader_lease_seconds",
        "queues: {a: {schedules: [{min: 2}]}} | timezone is missing",
        "queues: {a: {schedules: [{min: 2, timezone: CEST}]}} | a time zone's name",
        "queues: {a: {schedules: [{min: 20, timezone: UTC}]}} | has a min above workers.max (10)",
        "queues: {a: {schedules: [{max: 2, timezone: UTC, to: 25:00}]}} | a time of day",
        "queues: {a: [ | broken YAML"
      })
  void namesTheFaultAndItsFix(String yaml, String message) throws IOException {
    assertThat(problems(HEAD + yaml.replace("\\n", "\n")))
        .anySatisfy(problem -> assertThat(problem).matches("c\\.yaml:[45]: .*").contains(message));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url: redis://:hunter2@host:x",
        "url: \"redis://:hunter2@host",
        "url: redis://:hunter2@host: 1",
        "url: ${SECRET}",
        "password: *hunter2",
        "url: redis://h\n    command: [sh]\n    password: !hunter2",
        "env: {KEY=hunter2}",
        "url: redis://host\n    head: ${SECRET}",
        "url: redis://host\n    command: [\"${SECRET}\"]"
      })
  void noProblemRepeatsASecret(String line) throws IOException {
    environment.put("SECRET", "hunter2");
    assertThat(
            problems(
                "app: a\nqueues: {a: {}}\nconnections:\n  main:\n    driver: redis-list\n    "
                    + line))
        .isNotEmpty()
        .noneMatch(problem -> problem.contains("hunter2"));
  }

  @Test
  void everyPasswordThatTheConfigHoldsIsMasked() throws IOException {
    String yaml =
        """
        app: shop
        connections:
          a: {driver: rq, url: "redis://:in%2Durl@h", sentinel_password: sentinel1}
          b: {driver: redis-list, url: "redis://all-password@h", command: [sh]}
          c: {driver: sql, url: "mysql://app:in-db-url@h/d?keyStorePassword=option1", table: t}
          d: {driver: laravel-database, url: "postgres://app@h/d", password: own-key}
        queues: {q: {connection: b, env: {API_KEY: variable, DSN: "x://u:in-dsn@h", MODE: fast}}}
        cluster: {enabled: true, redis_url: "redis://h", password: cluster1}
        http: {token: sixteen-characters}
        alerts: {slack_url: "https://hooks.example/T0"}
        """;
    assertThat(
            loader(yaml)
                .whole()
                .secrets()
                .mask(
                    "in-url sentinel1 all-password in-db-url option1 own-key variable in-dsn cluster1 sixteen-characters https://hooks.example/T0 fast"))
        .isEqualTo("*** ".repeat(11) + "fast");
  }

  @Test
  void aFileAsWindowsSavesItReadsTheSame() throws IOException {
    String yaml = HEAD + "queues:\n  Emails:\n    profile: high-volume\n    workers: {max: 9}\n";
    Workload clean = loader(yaml).whole().catalog().configured().get(0);
    String untidy =
        "\uFEFF"
            + yaml.replace("profile: high-volume", "Profile: HIGH_VOLUME")
                .replace("9", "\"9\"")
                .replace("\n", "  \r\n\r\n");
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Path file = Files.writeString(directory.resolve("c.yaml"), untidy, charset);
      assertThat(new ConfigLoader(file, environment).whole().catalog().configured().get(0))
          .usingRecursiveComparison()
          .isEqualTo(clean);
    }
  }

  @Test
  void aScriptThatCannotStartIsFoundBeforeAnyWorker() throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(directory.resolve("crlf"), "#!/bin/sh\r\n"),
        PosixFilePermissions.fromString("rwx------"));
    assertThat(problems(HEAD + "queues: {a: {command: [./crlf]}}"))
        .singleElement()
        .asString()
        .contains("Windows line ends");
  }

  @Test
  void schedulesAreInheritedWholeAndReadDayRanges() throws IOException {
    assertThat(
            settings(
                    "sla_defaults: {schedules: [{days: [Sat-mon, wednesday], from: 8:30, to: 24:00, timezone: europe/oslo, min: 3}]}\nqueues: {a: {profile: bursty}}")
                .schedules())
        .containsExactly(
            new Schedule(
                Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY, DayOfWeek.MONDAY, DayOfWeek.WEDNESDAY),
                LocalTime.of(8, 30),
                LocalTime.MIDNIGHT,
                ZoneId.of("Europe/Oslo"),
                OptionalInt.of(3),
                OptionalInt.empty()));
  }

  @Test
  void anchorsAndMergesWorkAndCannotLoop() throws IOException {
    assertThat(
            settings(
                    "sla_defaults: &all {<<: *all, workers: &w {min: 2, max: 4}}\nqueues: {a: {workers: {<<: *w, max: 6}}}")
                .workers())
        .extracting(WorkerSettings::min, WorkerSettings::max)
        .containsExactly(2, 6);
  }

  @Test
  void hugeOrDeepFilesAreRefused() throws IOException {
    assertThat(problems("#".repeat(3 << 20))).singleElement().asString().contains("at most 2 MiB");
    assertThat(problems("a: " + "[".repeat(5000)))
        .singleElement()
        .asString()
        .contains("Nesting Depth");
    assertThat(
            problems(
                HEAD
                    + "queues:\n"
                    + IntStream.rangeClosed(0, WorkloadsReader.MOST_QUEUES)
                        .mapToObj(i -> "  q" + i + ":\n")
                        .collect(joining())))
        .anyMatch(problem -> problem.contains("at most 10000"));
  }

  @Test
  void commandsKeepNamesAndVariablesAsSingleArguments() throws IOException {
    environment.put("UNSET", "");
    environment.put("ODD", "a b: ${NOT_AGAIN}");
    Config config =
        loader(
                HEAD
                    + """
        queues: {"x; $(id)": {command: [sh, "{queue}", "${ODD}", "$${KEPT}", "redis://:pw@host", --token=t0p], env: {Q: "{queue}", N: "${UNSET:-5}"}}}
        groups: {low: {queues: [reports, exports]}}
        """)
            .whole();
    assertThat(config.catalog().configured())
        .extracting(Workload::command)
        .containsExactly(
            new WorkerCommand(
                List.of(
                    "sh",
                    "x; $(id)",
                    "a b: ${NOT_AGAIN}",
                    "${KEPT}",
                    "redis://:pw@host",
                    "--token=t0p"),
                directory,
                Map.of("Q", "x; $(id)", "N", "5")),
            new WorkerCommand(
                List.of("sh", "reports", "exports", "--all=reports,exports"), directory, Map.of()));
    assertThat(config.workloads().get(0).command().toString())
        .contains("${ODD}", "redis://***@host", "--token=***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: {profile: %s}",
        "a: {workers: {max: %s}}",
        "a: {? %s : 1}",
        "a: {connection: %s}",
        "a: {strategy: %s}"
      })
  void aProblemIsOneShortPlainLineWhateverItQuotes(String queue) throws IOException {
    for (String value : List.of("x".repeat(100_000), "x y ".repeat(25_000), "\\e[2J\\n\\x9b\\rx")) {
      assertThat(problems(HEAD + "queues: {" + queue.formatted('"' + value + '"') + "}"))
          .singleElement()
          .asString()
          .startsWith("c.yaml:")
          .hasSizeLessThan(800)
          .doesNotContainPattern("\\p{Cc}");
    }
  }

  @Test
  void aValueThatNoWorkerCouldBeGivenIsRefused() throws IOException {
    assertThat(problems(HEAD + "queues: {a: {command: [" + "x".repeat(1_900_000) + "]}}"))
        .anyMatch(problem -> problem.contains("command[0] is longer than 131072 characters"))
        .allMatch(problem -> problem.length() < 800);
  }

  @Test
  void commandsThatNeedNoConnectionIgnoreIt() throws IOException {
    String yaml =
        "app: shop\nstate_dir: var\nconnections: {main: {url: '${UNSET}'}}\nqueues: {a: {command: [./missing]}}";
    assertThat(loader(yaml).sizing().workloads()).containsOnlyKeys("a");
    assertThat(loader(yaml).home().state().path()).isEqualTo(directory.resolve("var/shop"));
  }

  @Test
  void oneVariableTurnsTheClusterOnWithTheOnlyRedis() throws IOException {
    assertThat(loader(HEAD).cluster().redis()).isEmpty();
    environment.put("QUEUE_AUTOSCALE_CLUSTER_ENABLED", "true");
    environment.put("QUEUE_AUTOSCALE_MANAGER_ID", "web-1");
    environment.put("QUEUE_AUTOSCALE_PICKUP_TIME_STORE", "null");
    ClusterConfig cluster = loader(HEAD).cluster();
    assertThat(
            List.of(
                cluster.settings().enabled(),
                cluster.redis().orElseThrow().toString(),
                cluster.managerId(),
                cluster.pickupTimes()))
        .containsExactly(
            true, "redis://localhost:6379/0", Optional.of("web-1"), ClusterConfig.Backend.NULL);
  }

  @Test
  void aForcedRedisSampleStoreNeedsARedisEvenOnASingleHost() throws IOException {
    environment.put("QUEUE_AUTOSCALE_SPAWN_LATENCY_TRACKER", "redis");
    environment.put("QUEUE_AUTOSCALE_CLUSTER_ENABLED", "maybe");
    assertThat(
            problems(
                "app: a\nconnections: {db: {driver: sql, url: 'sqlite:a.db', table: jobs, command: [sh]}}\nqueues: {a: {}}"))
        .satisfiesExactly(
            first ->
                assertThat(first).contains("QUEUE_AUTOSCALE_CLUSTER_ENABLED must be true or false"),
            second -> assertThat(second).contains("cluster.redis_url is missing"));
  }
}
