package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharingReaderTest {
  private static final String HEAD =
      """
      app: shop
      connections:
        main: {driver: redis-list, url: "redis://localhost", command: [sh, "{queue}"]}
      """;

  @TempDir private Path directory;

  private Config load(String yaml, String labels) throws IOException {
    Path file = Files.writeString(directory.resolve("c.yaml"), HEAD + yaml);
    return new ConfigLoader(file, Map.of("QUEUE_AUTOSCALE_LABELS", labels)).whole();
  }

  @Test
  void settingsAreInheritedThroughAProfileAndLabelsAreReadInAnyCaseAndOrder() throws IOException {
    Config config =
        load(
            """
            sla_defaults: {priority: -1, requires: [GPU, eu], workers: {max_per_host: 2}}
            queues:
              render: {profile: critical}
              mail: {priority: 10, requires: []}
            """,
            " gpu, EU,gpu,");
    assertThat(config.catalog().configured())
        .extracting(workload -> workload.settings().sharing())
        .containsExactly(
            new SharingSettings(-1, List.of("eu", "gpu"), OptionalInt.of(2)),
            new SharingSettings(10, List.of(), OptionalInt.of(2)));
    assertThat(config.alone().cluster().labels()).containsExactly("eu", "gpu");
  }

  @Test
  void aSharedLimitCoversGroupsByAnyQueueAndDiscoveredQueuesAndIsPartOfTheFingerprint()
      throws IOException {
    String yaml =
        """
        queues: {mail: {}, "tenant-*": {}}
        groups: {low: {queues: [reports, exports]}}
        limits: {shared: {orders-db: {queues: [exports, tenant-7], max_workers: %d}}}
        """;
    Config config = load(yaml.formatted(12), "");
    SharedLimit limit = config.cluster().settings().shared().get(0);
    assertThat(limit.maxWorkers()).isEqualTo(12);
    assertThat(Stream.of("mail", "low", "tenant-7", "tenant-8"))
        .filteredOn(name -> limit.covers(config.catalog().resolve(name).orElseThrow()))
        .containsExactly("low", "tenant-7");
    assertThat(config.fingerprint())
        .isEqualTo(load(yaml.formatted(12), "gpu").fingerprint())
        .isNotEqualTo(load(yaml.formatted(13), "").fingerprint());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {requires: gpu}              | {}                                   | a   | requires must be a list
      {requires: ["a b"]}          | {}                                   | a   | must be a label of 1 to 64
      {priority: high}             | {}                                   | a   | priority must be a whole number
      {workers: {max_per_host: 0}} | {}                                   | a   | max_per_host must be from 1
      {}                           | {db: {queues: [mial], max_workers: 3}} | a | db.queues names 'mial', which
      {}                           | {db: {queues: [], max_workers: 3}}   | a   | db.queues is empty
      {}                           | {db: {queues: [mail]}}               | a   | db.max_workers is missing
      {}                           | {db: {queues: [mail], max_workers: 3, max: 3}} | a | db.max is not a known key
      {}                           | {}                                   | a;b | QUEUE_AUTOSCALE_LABELS must be labels
      """)
  void aMistakeIsNamed(String queue, String shared, String labels, String problem) {
    String yaml = "queues: {mail: %s}\nlimits: {shared: %s}".formatted(queue, shared);
    assertThatThrownBy(() -> load(yaml, labels))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(problem);
  }
}
