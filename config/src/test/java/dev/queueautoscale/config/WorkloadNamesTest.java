package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command must take a workload's name to mean what a running manager does. */
class WorkloadNamesTest {
  private static final String CELERY =
      "  a: {driver: celery, url: 'redis://localhost', command: [sh, -c, 8, '{queue}']}\n";
  private static final String RQ =
      "  b: {driver: rq, url: 'redis://localhost', command: [sh, '{queue}']}\n";

  @TempDir private Path directory;

  private ConfigLoader loader(String yaml) throws IOException {
    return new ConfigLoader(
        Files.writeString(directory.resolve("c.yaml"), "app: shop\n" + yaml), Map.of());
  }

  private static Optional<Integer> concurrency(SizingConfig config, String name) {
    return config.of(name).map(settings -> settings.workers().concurrency());
  }

  @ParameterizedTest
  @ValueSource(strings = {CELERY + RQ, RQ + CELERY})
  void aDiscoveredQueueHasItsOwnConnectionsSettingsWhateverTheirOrder(String connections)
      throws IOException {
    SizingConfig config = loader("connections:\n" + connections).sizing();
    assertThat(concurrency(config, "a/x")).contains(8);
    assertThat(concurrency(config, "b/x")).contains(1);
    assertThat(config.unknown("x")).containsPattern("did you mean [ab]/x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "emails",
        "a/emails",
        "b/emails",
        "low",
        "a/reports",
        "b/reports",
        "a/t-1",
        "b/t-1",
        "a/other",
        "a/legacy-1",
        "b/legacy-1",
        "t-1",
        "c/t-1",
        "b/-x"
      })
  void aReplayAndARunAgree(String name) throws IOException {
    String yaml =
        "connections:\n"
            + CELERY
            + RQ
            + """
        queues: {emails: {connection: a}, "t-*": {connection: a, workers: {max: 3}}}
        groups: {low: {connection: b, queues: [reports]}}
        excluded: ["legacy-*"]
        """;
    assertThat(loader(yaml).sizing().of(name).map(WorkloadSettings::workers))
        .isEqualTo(
            loader(yaml).whole().catalog().resolve(name).map(found -> found.settings().workers()));
  }

  @Test
  void aReplayNeedsNeitherSecretsNorPrograms() throws IOException {
    String connections =
        (CELERY + RQ).replace("redis://localhost", "${UNSET}").replace("[sh", "[./missing");
    assertThat(concurrency(loader("connections:\n" + connections).sizing(), "a/x")).contains(8);
  }

  @Test
  void aConfigWithoutConnectionsReplaysARecordingThatNamesThem() throws IOException {
    SizingConfig config =
        loader("queues: {'t-*': {workers: {concurrency: 4}}, emails: {}}").sizing();
    assertThat(concurrency(config, "b/t-1")).contains(4);
    assertThat(config.of("b/emails")).isEmpty();
  }
}
