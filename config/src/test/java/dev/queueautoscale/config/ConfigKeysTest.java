package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Holds the JSON Schema and the manual to the keys that the code declares. */
class ConfigKeysTest {
  private static final Path EVERY_BLOCK = Path.of("src/test/resources/every-block.yaml");
  private static final List<String> PAGES =
      List.of(
          "configuration.md",
          "frameworks.md",
          "job-tables.md",
          "brokers.md",
          "cluster.md",
          "monitoring.md",
          "report.md",
          "fleets.md");
  private static final Pattern KEY_TABLE =
      Pattern.compile("(?m)^\\| *(?:Key|Under [^|]*?) *\\|.*\n((?:\\|.*\n?)+)");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final JsonSchemaFactory VALIDATORS =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);

  private static final Path SCHEMA = Path.of("../docs/config.schema.json");

  private final String generated;
  private final Map<String, List<Object>> defaults;
  private final Set<String> known;
  private final JsonNode schema;

  ConfigKeysTest(@TempDir Path scratch) throws IOException {
    ConfigSchema declared = new ConfigSchema(scratch);
    generated = declared.text();
    defaults = declared.defaults();
    known = defaults.keySet();
    schema = JSON.readTree(generated);
  }

  private Set<ValidationMessage> faults(String yaml) {
    return VALIDATORS.getSchema(schema).validate(JSON.valueToTree(new Yaml().load(yaml)));
  }

  private static String manual() throws IOException {
    List<String> pages = new ArrayList<>();
    for (String page : PAGES) {
      pages.add(Files.readString(Path.of("../docs", page)));
    }
    return String.join("\n", pages);
  }

  private static List<String> inBackticks(String text) {
    return Pattern.compile("`([^`\n]+)`")
        .matcher(text)
        .results()
        .map(each -> each.group(1))
        .toList();
  }

  /** The manual may leave out the start of a path, and the user's own names in it. */
  private static boolean names(String written, String key) {
    return Stream.of(key, key.replace("*.", ""))
        .anyMatch(path -> ("." + path).endsWith("." + written));
  }

  static List<Path> configs() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
      return Stream.concat(
              Stream.of(EVERY_BLOCK), files.filter(file -> file.endsWith("queue-autoscale.yaml")))
          .toList();
    }
  }

  @Test
  void theCommittedSchemaIsTheGeneratedOne() throws IOException {
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(SCHEMA, generated);
    }
    assertThat(Files.readString(SCHEMA))
        .withFailMessage(
            "docs/config.schema.json is out of date. Regenerate it with: ./mvnw test -pl config -am -Dtest=ConfigKeysTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate")
        .isEqualTo(generated);
  }

  @Test
  void theSchemaAcceptsAPluginsDriver() {
    assertThat(faults("app: a\nplugins_dir: p\nconnections: {main: {driver: kafka, topic: t}}"))
        .isEmpty();
  }

  @Test
  void theSchemaIsValidDraft7() {
    // The validator has this draft in its jar.
    assertThat(
            VALIDATORS
                .getSchema(SchemaLocation.of(schema.get("$schema").asText()))
                .validate(schema))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("configs")
  void theSchemaAcceptsEveryExample(Path config) throws IOException {
    assertThat(faults(Files.readString(config))).isEmpty();
  }

  @Test
  void theSchemaAcceptsAVariableForAnyScalarAndAQueueWithoutSettings() {
    assertThat(
            faults(
                """
                app: ${APP}
                cluster: {enabled: "${ON:-false}", summary_ttl_seconds: "${TTL}"}
                sla_defaults: {profile: "${PROFILE}", sla: {percentile: "${P}"}}
                queues:
                  emails:
                """))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "queus: {}",
        "queues: {emails: {sla: {target_secnds: 5}}}",
        "queues: {emails: {workers: {max: many}}}",
        "queues: {emails: {workers: {min: -1}}}",
        "groups: {low: {profile: background}}",
        "connections: {main: {driver: kafka}}",
        "connections: {main: {driver: rq, url: u, command: rq worker}}",
        "connections: {main: {driver: rq, url: u, head: left}}",
        "connections: {main: {driver: rq}}"
      })
  void theSchemaRefusesAMistake(String mistake) {
    assertThat(faults("app: shop\n" + mistake)).isNotEmpty();
  }

  @Test
  void theManualNamesEveryKey() throws IOException {
    List<String> written = inBackticks(manual());
    // A block is named by any path that leads through it, as sla is by sla.percentile.
    List<String> withBlocks =
        written.stream()
            .flatMap(path -> Stream.of(path, path.replaceFirst("\\.\\w+$", "")))
            .toList();
    assertThat(known)
        .filteredOn(key -> withBlocks.stream().noneMatch(each -> names(each, key)))
        .as("keys that %s leave out; add a row for each", PAGES)
        .isEmpty();
  }

  @Test
  void theManualsTablesHaveNoOtherKey() throws IOException {
    List<String> tabled =
        KEY_TABLE
            .matcher(manual())
            .results()
            .flatMap(table -> table.group(1).lines())
            .flatMap(row -> inBackticks(row.split("\\|", -1)[1]).stream())
            .toList();
    assertThat(tabled)
        .isNotEmpty()
        .filteredOn(each -> known.stream().noneMatch(key -> names(each, key)))
        .as("keys that the code does not read; remove their rows")
        .isEmpty();
  }

  @Test
  void theManualsNumericDefaultsAreTheDeclaredOnes() throws IOException {
    List<MatchResult> rows =
        Pattern.compile("(?m)^\\| `([\\w.]+)` \\| ([\\d.,]+) \\|")
            .matcher(manual())
            .results()
            .toList();
    assertThat(rows).hasSizeGreaterThan(10);
    for (MatchResult row : rows) {
      List<String> keys = known.stream().filter(key -> names(row.group(1), key)).toList();
      if (!keys.isEmpty()) {
        assertThat(keys.stream().flatMap(key -> defaults.get(key).stream()).map(Object::toString))
            .as("the default in the manual's row %s", row.group())
            .contains(row.group(2).replace(",", ""));
      }
    }
  }
}
