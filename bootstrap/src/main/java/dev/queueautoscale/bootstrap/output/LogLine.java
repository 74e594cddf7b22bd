package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.formats.text.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A line of the log. Its components are the fields of the JSON format.
 *
 * @param pid present if the message is a worker's own output
 */
record LogLine(
    Instant time,
    Level level,
    Optional<String> event,
    Optional<String> workload,
    String message,
    OptionalLong pid) {
  enum Level {
    INFO,
    WARN,
    ERROR
  }

  /** The text format. A worker's output keeps its tabs. */
  String text() {
    Instant second = time.truncatedTo(ChronoUnit.SECONDS);
    if (pid.isPresent()) {
      return second + " [" + workload.orElseThrow() + " " + pid.getAsLong() + "] " + message;
    }
    String subject = workload.map(name -> name + ": ").orElse("");
    return "%s %-5s %s".formatted(second, level, Text.plain(subject + message));
  }
}
