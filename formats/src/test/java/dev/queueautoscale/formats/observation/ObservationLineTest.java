package dev.queueautoscale.formats.observation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording and an {@code observe} program are read by the same rules. */
class ObservationLineTest {
  private static Optional<Observation> recorded(String fields) throws IOException {
    String line = "{\"at\":1,\"queue\":\"q\",\"workers\":0," + fields + "}";
    return new ObservationReader(
            new ByteArrayInputStream(line.getBytes(UTF_8)), "in", warning -> {})
        .next();
  }

  private static ReadResult printed(String fields) {
    return PrintedReading.parse(("{" + fields + "}").getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"backlog\":0,\"oldest_age_seconds\":0,\"in_flight\":0,\"spawn_seconds\":[]",
        "\"backlog\":1000000000000000,\"oldest_age_seconds\":0.000001,\"oldest_age_at_least\":true",
        "\"backlog\":9,\"delayed\":2,\"wake_in_seconds\":0,\"takeable\":0,\"throttled\":true",
        "\"booting\":0,\"busy\":0",
        "\"draining\":1,\"job_seconds\":[0,4000000000]"
      })
  void zerosAndLimitsAreWrittenBackAsTheyWereRead(String fields) throws IOException {
    assertThat(recorded(fields).map(ObservationJson::line))
        .contains("{\"at\":1,\"queue\":\"q\",\"workers\":0," + fields + "}\n");
  }

  @Test
  void bothTakeTheSameFieldsAndSpellings() throws IOException {
    String fields =
        "\"Backlog\":\"3\",\"paused\":\"yes\",\"departed_total\":7.0,\"in_flight\":null,\"x\":[{}]";
    OptionalLong unknown = OptionalLong.empty();
    QueueReading reading =
        new QueueReading(
            3, Optional.empty(), true, new Counters(unknown, OptionalLong.of(7), unknown, unknown));
    assertThat(recorded(fields).flatMap(Observation::reading)).contains(reading);
    assertThat(printed(fields)).isEqualTo(new ReadResult.Seen(reading));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"backlog\":true | backlog must be a whole number from 0",
        "\"backlog\":1,\"In_Flight\":[2] | in_flight must be a whole number from 0",
        "\"backlog\":1,\"paused\":\"hunter2\" | paused must be true or false",
        "\"backlog\":1,\"oldest_age_seconds\":-1 | oldest_age_seconds must be seconds from 0",
        "\"backlog\":1,\"backlog\":0 | one JSON object"
      })
  void bothRefuseTheSameValues(String fields, String problem) {
    assertThatThrownBy(() -> recorded(fields))
        .hasMessageStartingWith("in:1: ")
        .hasMessageContaining(problem);
    assertThat(((ReadResult.Blind) printed(fields)).reason())
        .contains(problem)
        .doesNotContain("hunter2");
  }

  @Test
  void aProgramMayPrintAFractionButARecordingMayNot() {
    assertThat(printed("\"backlog\":2.6")).isEqualTo(printed("\"backlog\":3"));
    assertThatThrownBy(() -> recorded("\"backlog\":2.6"))
        .hasMessageContaining("backlog must be a whole number");
  }

  @Test
  void aBadSampleIsNamedByItsList() {
    assertThatThrownBy(() -> recorded("\"job_seconds\":[1,\"soon\"]"))
        .hasMessageStartingWith("in:1: job_seconds must be seconds");
  }

  @Test
  void aProgramMayPrintAnythingForWhatIsNotRead() {
    assertThat(printed("\"at\":\"noon\",\"workers\":[],\"backlog\":0,\"oldest_age_seconds\":-1"))
        .isEqualTo(new ReadResult.Seen(QueueReading.of(0, Duration.ZERO)));
  }

  @Test
  void aProgramsUnixTimeIsNotTakenForAnAge() {
    assertThat(
            ((ReadResult.Blind) printed("\"backlog\":1,\"oldest_age_seconds\":1800000000"))
                .reason())
        .contains("not a Unix time");
  }
}
