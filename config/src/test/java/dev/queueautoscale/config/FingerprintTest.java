package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintTest {
  private static final Path EVERY_STORE = Path.of("src/test/resources/every-store.yaml");
  private static final String PLAIN =
      """
      app: shop
      connections: {main: {driver: redis-list, url: "redis://localhost", command: [sh]}}
      """;

  @TempDir private Path directory;

  private Config load(String yaml) throws IOException {
    return new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), Map.of()).whole();
  }

  /** A manager whose digests differed would be refused by a cluster that runs that release. */
  @Test
  void theDigestsThatAdmitAManagerAreThoseOfTheFirstRelease() throws IOException {
    Config config =
        load(Files.readString(EVERY_STORE).replaceFirst("(?s)# Since release 0.1.0.*", ""));
    assertThat(config.fingerprint().stores())
        .containsOnly(
            Map.entry("bullmq", "9c213120d434b480"),
            Map.entry("bullmq-prefixed", "f0135bb18d48d0e0"),
            Map.entry("celery", "2e2b89be54c3873f"),
            Map.entry("laravel", "47d7e01d04af34fd"),
            Map.entry("laravel-prefixed", "fcdcdcad5ed88c0c"),
            Map.entry("laravel-table", "4aab44eacfe3981a"),
            Map.entry("list", "5dd854ad5945c735"),
            Map.entry("program", "9efde3ab1dfaad83"),
            Map.entry("query", "a2ddcad40c4ab46e"),
            Map.entry("rq", "5dd854ad5945c735"),
            Map.entry("sidekiq", "caaf125aeec0397a"),
            Map.entry("stream", "6f065c98ae419fc6"),
            Map.entry("table", "c84170be258aae32"));
    assertThat(config.catalog().runnable().digest())
        .isEqualTo("322074db-a754-3dbe-965a-95bd4ebb348c");
  }

  @Test
  void everyBuiltInConnectionIsEqualAfterAReloadAlsoWithPlugins() throws IOException {
    String yaml = Files.readString(EVERY_STORE) + "plugins_dir: .\n";
    try (Config first = load(yaml);
        Config second = load(yaml)) {
      assertThat(first.connections()).isEqualTo(second.connections());
      assertThat(first.connections().values())
          .map(ConnectionConfig::driver)
          .containsAll(first.plugins().drivers().keySet());
      assertThat(first.fingerprint()).isEqualTo(second.fingerprint());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "list | head: right | head: left",
        "list | :pw@Cache | :other@Cache",
        "stream | group: g | group: h",
        "celery | acks_late: true | acks_late: false",
        "laravel-table | table: other | table: jobs",
        "query | SELECT 1 | SELECT 2",
        "program | :-x | :-y"
      })
  void aConnectionThatWouldReadOtherwiseIsNotEqual(String name, String from, String to)
      throws IOException {
    String yaml = Files.readString(EVERY_STORE);
    assertThat(load(yaml.replace(from, to)).connections().get(name))
        .isNotEqualTo(load(yaml).connections().get(name));
  }

  @Test
  void credentialsAndHostLimitsAreLeftOutButStoresAreNot() throws IOException {
    String yaml = PLAIN + "queues: {a: {}}\n";
    Fingerprint base = load(yaml).fingerprint();
    assertThat(load(yaml.replace("//", "//:pw@") + "limits: {max_workers: 3}").fingerprint())
        .isEqualTo(base);
    assertThat(load(yaml.replace("localhost", "localhost/1")).fingerprint().conflictsWith(base))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{a: {profile: bursty}}",
        "{a: {sla: {target_seconds: 30.001}}}",
        "{a: {forecast: {policy: hint}}}",
        "{a: {workers: {max_age_seconds: 5}}}",
        "{a: {schedules: [{timezone: UTC, min: 2}]}}",
        "{a: {command: [sh, -x]}}",
        "{a: {}}\nscaling: {cooldown_seconds: 1}"
      })
  void anyOtherSettingChangesItWithoutAConflict(String queues) throws IOException {
    Fingerprint base = load(PLAIN + "queues: {a: {}}").fingerprint();
    assertThat(load(PLAIN + "queues: " + queues).fingerprint())
        .isNotEqualTo(base)
        .matches(other -> !other.conflictsWith(base));
  }
}
