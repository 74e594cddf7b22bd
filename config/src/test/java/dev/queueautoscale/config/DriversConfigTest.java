package dev.queueautoscale.config;

import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriversConfigTest {
  @TempDir private Path directory;
  private final Map<String, String> environment = new HashMap<>();

  private ConfigLoader loader(String driver, String command, String rest) throws IOException {
    String yaml =
        "app: shop\nconnections:\n  main: {driver: %s, url: \"redis://localhost\", command: [%s]}\n%s\n"
            .formatted(driver, command, rest);
    return new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), environment);
  }

  private Catalog catalog(String driver, String command, String rest) throws IOException {
    return loader(driver, command, rest).whole().catalog();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "laravel-redis | \"--queue={queue}\" | --queue=a,b",
        "laravel-redis | --queue, \"{queue}\" | --queue a,b",
        "celery | -Q, \"{queue}\" | -Q a,b",
        "sidekiq | -q, \"{queue}\" | -q a -q b",
        "sidekiq | \"--queue={queue}\" | --queue=a --queue=b",
        "rq | worker, \"{queue}\" | worker a b",
        "sidekiq | -c, \"sidekiq -q {queue}; true\" | -c sidekiq -q a -q b; true",
        "rq | -c, \"rq worker {queue}\" | -c rq worker a b"
      })
  void aGroupIsPassedAsItsFrameworkTakesIt(String driver, String arguments, String expected)
      throws IOException {
    assertThat(
            String.join(
                " ",
                catalog(driver, "sh, " + arguments, "groups: {low: {queues: [a, b]}}")
                    .configured()
                    .get(0)
                    .command()
                    .arguments()))
        .isEqualTo("sh " + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "laravel-redis | sh | {} | 1 | 3000", "laravel-redis | sh, --sleep=0.5 | {} | 1 | 500",
            "laravel-redis | sh, --sleep=1 | {workers: {sleep_seconds: 0}} | 1 | 0",
        "sidekiq | sh, -c, 8 | {} | 8 | 0",
            "celery | sh, -c, \"exec celery worker --concurrency=4\" | {} | 4 | 0",
            "celery | sh, -c4 | {workers: {concurrency: 2}} | 2 | 0"
      })
  void theCommandTellsHowItsWorkersWorkInARunAndInAReplay(
      String driver, String command, String queue, int concurrency, int sleepMillis)
      throws IOException {
    WorkerSettings workers =
        catalog(driver, command, "queues: {a: " + queue + "}")
            .configured()
            .get(0)
            .settings()
            .workers();
    assertThat(workers)
        .extracting(WorkerSettings::concurrency, WorkerSettings::sleep)
        .containsExactly(concurrency, ofMillis(sleepMillis));
    assertThat(
            loader(driver, command, "queues: {a: " + queue + "}")
                .sizing()
                .of("a")
                .orElseThrow()
                .workers())
        .isEqualTo(workers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | t-1 legacy-1 other",
        "queues: {emails: {}} | ''",
        "'queues: {emails: {}}\nexcluded: [\"legacy-*\"]' | t-1 other",
        "'queues: {\"t-*\": {}}\nexcluded: [\"legacy-*\"]' | t-1",
        "'queues: {\"*\": {}}\ngroups: {g: {queues: [other]}}' | t-1 legacy-1"
      })
  void discoveryTakesWhatTheConfigAsksFor(String rest, String expected) throws IOException {
    Catalog catalog = catalog("sidekiq", "sh, \"{queue}\"", rest);
    assertThat(
            Stream.of("t-1", "legacy-1", "other")
                .filter(queue -> catalog.nameFor("main", queue).isPresent())
                .collect(joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void aDiscoveredQueueHasItsPatternsSettingsAndNoMinimum() throws IOException {
    Workload found =
        catalog(
                "sidekiq",
                "sh, -q, \"{queue}\"",
                "sla_defaults: {workers: {min: 2}}\nqueues: {\"t-*\": {sla: {target_seconds: 7}}}")
            .resolve("t-1")
            .orElseThrow();
    assertThat(found.command().arguments()).containsExactly("sh", "-q", "t-1");
    assertThat(found.command().conduct().stopPlan().quiet()).isPresent();
    assertThat(
            List.of(
                found.settings().workers().min(),
                (int) found.settings().sla().target().toSeconds()))
        .containsExactly(0, 7);
  }

  @Test
  void queuesOfOneNameOnTwoConnectionsStayApart() throws IOException {
    Catalog catalog =
        catalog(
            "sidekiq",
            "sh, \"{queue}\"",
            "  py: {driver: rq, url: \"redis://localhost\", command: [sh, \"{queue}\"]}");
    assertThat(catalog.nameFor("py", "default")).contains("py/default");
    assertThat(catalog.resolve("py/default").orElseThrow())
        .extracting(Workload::driver, Workload::queues)
        .containsExactly("rq", List.of("default"));
  }

  @ParameterizedTest
  @CsvSource({"laravel-redis, true", "sidekiq, false", "redis-list, false"})
  void onlyLaravelsWorkersExitWith12ByDesign(String driver, boolean planned) throws IOException {
    assertThat(
            catalog(driver, "sh", "queues: {a: {}}")
                .configured()
                .get(0)
                .command()
                .conduct()
                .plannedExitCodes())
        .isEqualTo(planned ? Set.of(0, 12) : Set.of(0));
  }

  @Test
  void laravelsPrefixesFollowTheAppsName() throws IOException {
    Files.writeString(
        directory.resolve(".env"), "\uFEFFAPP_NAME=\"Café Shop's\" # ours\r\n#REDIS_PREFIX=x\r\n");
    assertThat(
            loader("laravel-redis", "sh, \"{queue}\"", "")
                .whole()
                .connections()
                .get("main")
                .location())
        .isEqualTo("localhost:6379/0cafe_shops_database_,cafe-shops-database-");
    environment.put("REDIS_PREFIX", "");
    assertThat(
            loader("laravel-redis", "sh, \"{queue}\"", "")
                .whole()
                .connections()
                .get("main")
                .location())
        .isEqualTo("localhost:6379/0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "celery | sh, --autoscale=8 | --autoscale makes",
        "celery | sh | prefetch",
        "laravel-redis | sh, --sleep=20 | near the SLA",
        "rq | sh, rq, worker | --with-scheduler",
        "celery | sh, --without-mingle | which tasks are revoked",
        "bullmq | sh | worker.close()",
        "celery | sh, -B | periodic tasks",
        "rq | sh, rq, worker | RQ_REDIS_URL"
      })
  void whatWorksAgainstScalingIsNamed(String driver, String command, String text)
      throws IOException {
    assertThat(loader(driver, command, "queues: {a: {}}").whole().workloads().get(0).warnings())
        .anyMatch(warning -> warning.contains(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "laravel-redis | sh, queue:listen | queues: {a: {}} | c.yaml:3: connections.main.command uses queue:listen",
        "laravel-redis | ./php, artisan | queues: {a: {}} | without pcntl",
        "celery | sh | queues: {a: {env: {REMAP_SIGTERM: SIGQUIT}}} | REMAP_SIGTERM",
        "sidekiq | sh | queues: {\"t-*\": {}} | must have {queue} in it",
        "laravel-redis | sh, \"--queue=cache,default\" | queues: {other: {}} | serves cache, default, so the workers of 'other'",
        "sidekiq | sh, -q, \"a,2\", -q, b | 'groups: {g: {queues: [a, c]}}' | never take a job of 'c'",
        "celery | sh, -Qa | queues: {b: {}} | serves a, so",
        "rq | sh, venv/bin/rq, worker, -s | queues: {b: {}} | serves default, so",
        "celery | sh, -Q, a | queues: {b: {}} | serves a, so",
        "rq | sh, rq, worker, -u, url, -s, a | queues: {b: {}} | serves a, so",
        "rq | sh | 'queues: {a: {}, a: {}}' | CONNECTION/QUEUE",
        "sidekiq | sh | '' | {queue} in the command is enough",
        "redis-list | sh, \"{queue}\" | '' | must name the queues",
        "rq | sh | groups: {g: {queues: [\"a*\"]}} | groups.g.queues[0] must be a name",
        "rq | sh | 'queues: {a: {workers: {max_memory_mb: 0}}}' | max_memory_mb must be at least 1",
        "rq | sh | 'queues: {a: {}}\nalerts: {slack_url: \"hooks.example/hunter2\"}' | alerts.slack_url must be an http",
        "command | sh | queues: {a: {}} | connections.main.observe is missing",
        "sql | sh | queues: {a: {}} | must look like postgres://"
      })
  void whatCannotWorkIsRefused(String driver, String command, String rest, String problem)
      throws IOException {
    assertThat(
            Files.writeString(directory.resolve("php"), "#!/bin/sh\nexit 42\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    assertThatThrownBy(() -> catalog(driver, command, rest))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void queuesOfOneNameOnTwoConnectionsCanBothBeListed() throws IOException {
    String rest =
        "  py: {driver: rq, url: \"redis://localhost\", command: [sh, \"{queue}\"]}\nqueues: {default: {connection: main}, py/default: {connection: py}, \"py/t-*\": {}}";
    Catalog catalog = catalog("sidekiq", "sh, \"{queue}\"", rest);
    assertThat(catalog.resolve("py/default").orElseThrow().command().arguments())
        .containsExactly("sh", "default");
    assertThat(catalog.configured()).extracting(Workload::queues).containsOnly(List.of("default"));
    assertThat(catalog.nameFor("py", "t-1")).contains("py/t-1");
  }

  @Test
  void aWorkerThatAlsoSchedulesTasksIsKept() throws IOException {
    assertThat(
            catalog("celery", "sh, -B", "queues: {a: {workers: {min: 0}}}")
                .configured()
                .get(0)
                .settings()
                .workers()
                .min())
        .isOne();
  }

  @Test
  void aNearMatchNamesOnlyKeysThatItsDriverHas() {
    List<RedisScan.Found> found =
        List.of(
            new RedisScan.Found("rq", "", "a", false),
            new RedisScan.Found("bullmq", "bull", "b", false));
    NearMatches near =
        new NearMatches("sidekiq", List.of(""), queue -> List.of(), found, Set.of("bullmq"));
    assertThat(near.of("a", queue -> false).orElseThrow()).endsWith("set driver: rq");
    assertThat(near.of("b", queue -> false).orElseThrow())
        .endsWith("set driver: bullmq and prefix: \"bull\"");
  }
}
