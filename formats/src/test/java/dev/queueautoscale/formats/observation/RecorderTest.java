package dev.queueautoscale.formats.observation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  private final EventLog log = new EventLog();

  private static Event observed(int second) {
    QueueReading reading =
        new QueueReading(
            5,
            Optional.of(Age.of(ofSeconds(9))),
            false,
            Counters.NONE,
            new Hints(
                2,
                Optional.of(ofMillis(1500)),
                Optional.of(new Hints.Takeable(1, Optional.of(Age.of(ofSeconds(1))))),
                OptionalLong.of(3),
                true));
    return new Event.ScalingDecisionMade(
        new Observation(
            TestClock.START.plusSeconds(second),
            "q",
            WorkerCounts.of(1),
            Optional.of(reading),
            Samples.NONE),
        Decision.of(new Term.Linger()));
  }

  @Test
  void aFullRecordingMakesWayAndEachPartReadsBackWhole(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("r.jsonl");
    try (Recorder recorder = new Recorder(file, 2000, log)) {
      IntStream.range(0, 100).mapToObj(RecorderTest::observed).forEach(recorder::accept);
    }
    assertThat(directory.toFile().listFiles()).hasSize(2).allMatch(part -> part.length() <= 2000);
    List<String> lines = Files.readAllLines(file);
    ObservationReader last =
        new ObservationReader(
            new ByteArrayInputStream(lines.get(lines.size() - 1).getBytes(UTF_8)),
            "r",
            warning -> {});
    assertThat(last.next()).contains(((Event.ScalingDecisionMade) observed(99)).observation());
  }

  @Test
  void aFullDiskEndsTheRecordingWithOneWord() throws IOException {
    try (Recorder recorder = new Recorder(Path.of("/dev/full"), 2000, log)) {
      IntStream.range(0, 100).mapToObj(RecorderTest::observed).forEach(recorder::accept);
    }
    assertThat(log.of(Event.ListenerFailed.class))
        .singleElement()
        .matches(event -> event.trouble().contains("has stopped"));
  }
}
