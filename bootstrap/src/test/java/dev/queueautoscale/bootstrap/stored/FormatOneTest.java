package dev.queueautoscale.bootstrap.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.formats.observation.ObservationJson;
import dev.queueautoscale.formats.observation.ObservationReader;
import dev.queueautoscale.host.state.StateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a released manager has stored must open whole. These files are never edited, only added to.
 */
class FormatOneTest {
  private static final Path STORED = Path.of("src/test/resources/format-1");
  private static final ObjectMapper JSON = new ObjectMapper();

  @ParameterizedTest
  @CsvSource({
    "controls.json, dev.queueautoscale.application.control.Controls",
    "summary.json, dev.queueautoscale.application.summary.ClusterSummary",
    "seat.json, dev.queueautoscale.host.state.HostIdentity",
    "holder.json, dev.queueautoscale.host.state.LockHolder",
    "worker.json, dev.queueautoscale.host.session.WorkerRecord"
  })
  void aRecordLosesNothingOnItsWayInAndOut(String name, Class<?> type, @TempDir Path directory)
      throws IOException {
    StateFiles.write(
        directory.resolve(name), StateFiles.read(STORED.resolve(name), type).orElseThrow());
    assertKept(
        JSON.readTree(STORED.resolve(name).toFile()),
        JSON.readTree(directory.resolve(name).toFile()),
        name);
  }

  @Test
  void aRecordingIsReadWithEveryField() throws IOException {
    List<String> warnings = new ArrayList<>();
    try (InputStream in = Files.newInputStream(STORED.resolve("recording.jsonl"))) {
      ObservationReader reader = new ObservationReader(in, "recording", warnings::add);
      for (String line : Files.readAllLines(STORED.resolve("recording.jsonl"))) {
        assertKept(
            JSON.readTree(line),
            JSON.readTree(ObservationJson.line(reader.next().orElseThrow())),
            line);
      }
    }
    assertThat(warnings).isEmpty();
  }

  /** A later release may add fields. */
  private static void assertKept(JsonNode stored, JsonNode now, String path) {
    if (stored.isObject()) {
      stored
          .properties()
          .forEach(
              field ->
                  assertKept(
                      field.getValue(), now.path(field.getKey()), path + "." + field.getKey()));
    } else if (stored.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(stored.size());
      IntStream.range(0, stored.size())
          .forEach(i -> assertKept(stored.get(i), now.path(i), path + "[" + i + "]"));
    } else if (stored.isNumber()) {
      assertThat(now.asDouble(Double.NaN)).as(path).isCloseTo(stored.asDouble(), within(1e-6));
    } else {
      assertThat(now).as(path).isEqualTo(stored);
    }
  }
}
