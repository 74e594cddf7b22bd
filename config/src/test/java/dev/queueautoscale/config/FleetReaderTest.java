package dev.queueautoscale.config;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetReaderTest {
  @TempDir private Path directory;

  private Config load(String connection, String rest) throws IOException {
    Path kubeconfig =
        Files.writeString(
            directory.resolve("kubeconfig"),
            """
            current-context: here
            contexts: [{name: here, context: {cluster: c, namespace: shop}}]
            clusters: [{name: c, cluster: {server: "https://127.0.0.1:1"}}]
            """);
    String yaml =
        "app: shop\nconnections: {main: {driver: sidekiq, url: \"redis://127.0.0.1:1\", %s}}\n%s"
            .formatted(connection, rest);
    return new ConfigLoader(
            Files.writeString(directory.resolve("c.yaml"), yaml),
            Map.of("KUBECONFIG", kubeconfig.toString()))
        .whole();
  }

  private static Optional<RemoteFleet> fleetOf(Config config, String name) {
    return config.catalog().find(name).orElseThrow().fleet();
  }

  @Test
  void eachKindOfFleetMixesWithLocalWorkers() throws IOException {
    String queues =
        """
        queues:
          emails:
          "tenant-*":
          local: {command: [echo]}
          reports: {fleet: {set: [echo, "{queue}", "{count}"], get: [echo], grace_seconds: 60, worker_grace_seconds: 50}}
          thumbnails: {fleet: Advise}
          counted: {fleet: {advise: true, get: [echo]}}
        groups:
          low: {queues: [a, b], fleet: {kubernetes: "StatefulSet/{queue}", namespace: other}}
        """;
    String connection = "fleet: {kubernetes: \"deployment/worker-{queue}\"}";
    Config config = load(connection, queues);

    assertThat(
            Stream.of("emails", "tenant-1", "low")
                .map(name -> fleetOf(config, name).orElseThrow().title()))
        .containsExactly(
            "deployment/worker-emails in shop",
            "deployment/worker-tenant-1 in shop",
            "statefulset/low in other");
    assertThat(fleetOf(config, "local")).isEmpty();
    assertThat(fleetOf(config, "emails").orElseThrow().workerGrace()).contains(ofSeconds(25));
    assertThat(
            fleetOf(config, "reports")
                .orElseThrow()
                .allowance(FleetState.counted(0, OptionalInt.empty(), 0)))
        .isEqualTo(ofSeconds(50));
    assertThat(fleetOf(config, "thumbnails").orElseThrow().platform()).isEmpty();
    assertThat(fleetOf(config, "counted").orElseThrow().advised()).isTrue();
    assertThat(fleetOf(config.alone(), "tenant-1").orElseThrow().advised())
        .as("in a dry run")
        .isTrue();
    for (String name : List.of("emails", "reports", "thumbnails")) {
      assertThat(fleetOf(load(connection, queues), name))
          .as("after a reload")
          .isEqualTo(fleetOf(config, name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "solid-queue, postgres://127.0.0.1:1/shop, 5",
    "pg-boss, postgres://127.0.0.1:1/shop, 0",
    "bullmq, redis://127.0.0.1:1, 0",
    "laravel-redis, redis://127.0.0.1:1,"
  })
  void aWorkersOwnGraceComesFromItsDriver(String driver, String url, Integer seconds)
      throws IOException {
    String yaml =
        "app: shop\nconnections: {main: {driver: %s, url: \"%s\"}}\nqueues: {a: {fleet: {set: [echo, \"{count}\"], get: [echo]}}}"
            .formatted(driver, url);
    Config config =
        new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), Map.of()).whole();

    assertThat(fleetOf(config, "a").orElseThrow().workerGrace())
        .isEqualTo(Optional.ofNullable(seconds).map(Duration::ofSeconds));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a: {fleet: kubernetes}|must be advise, or a block",
        "a: {fleet: advise, command: [echo]}|command has no use beside fleet",
        "a: {fleet: {}}|must have either kubernetes",
        "a: {fleet: {kubernetes: cronjob/a}}|must be deployment/NAME",
        "a: {fleet: {kubernetes: deployment/a, namspace: b}}|did you mean namespace?",
        "a: {fleet: {kubernetes: deployment/a, get: [echo]}}|get has no use beside kubernetes",
        "a: {fleet: {kubernetes: deployment/a, context: gone}}|it has no context",
        "a: {fleet: {kubernetes: deployment/a, kubeconfig: gone}}|there is no kubeconfig at",
        "a: {fleet: {set: [echo, \"{count}\"]}}|get is missing",
        "a: {fleet: {set: [echo], get: [echo]}}|must have {count} in it",
        "a: {fleet: {advise: true, get: [./gone]}}|was not found",
        "a: {fleet: {kubernetes: deployment/a}}, b: {fleet: {kubernetes: deployment/a}}|has the same fleet as",
        "\"a*\": {fleet: {kubernetes: deployment/a}}|must have {queue} in it"
      })
  void aMistakeIsNamed(String queues, String problem) {
    assertThatThrownBy(() -> load("", "queues: {" + queues + "}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(problem);
  }
}
