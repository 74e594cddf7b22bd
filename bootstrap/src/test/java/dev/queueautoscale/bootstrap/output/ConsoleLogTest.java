package dev.queueautoscale.bootstrap.output;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.event.Event;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleLogTest {
  private static final InstantSource CLOCK =
      InstantSource.fixed(Instant.parse("2027-01-04T09:30:00.250999Z"));

  private static List<String> sample(ConsoleLog.Format format) {
    StringWriter out = new StringWriter();
    try (ConsoleLog log = new ConsoleLog(new PrintWriter(out), CLOCK, format)) {
      log.note("100% ready");
      log.accept(new Event.QueueDiscovered("a%s\nb"));
      log.accept(new Event.WorkerOutput("emails", 42, "sent\t\"50%\""));
      log.error("failed");
    }
    return out.toString().lines().toList();
  }

  @Test
  void textKeepsANameOnItsLineAndAWorkersOutputAsItIs() {
    assertThat(sample(ConsoleLog.Format.TEXT))
        .containsExactly(
            "2027-01-04T09:30:00Z INFO  100% ready",
            "2027-01-04T09:30:00Z INFO  a%s b: discovered",
            "2027-01-04T09:30:00Z [emails 42] sent\t\"50%\"",
            "2027-01-04T09:30:00Z ERROR failed");
  }

  @Test
  void jsonHasOnlyTheFieldsThatApply() {
    assertThat(sample(ConsoleLog.Format.JSON))
        .containsExactlyElementsOf(
            """
            {"time":"2027-01-04T09:30:00.250Z","level":"info","message":"100% ready"}
            {"time":"2027-01-04T09:30:00.250Z","level":"info","event":"QueueDiscovered","workload":"a%s\\nb","message":"discovered"}
            {"time":"2027-01-04T09:30:00.250Z","level":"info","event":"WorkerOutput","workload":"emails","message":"sent\\t\\"50%\\"","pid":42}
            {"time":"2027-01-04T09:30:00.250Z","level":"error","message":"failed"}
            """
                .lines()
                .toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 16_000})
  void aStalledReaderBlocksNobodyAndEveryLineIsWrittenOrCounted(int length) {
    CompletableFuture<Boolean> reading = new CompletableFuture<>();
    StringWriter out =
        new StringWriter() {
          @Override
          public void write(String text, int from, int count) {
            reading.join();
            super.write(text, from, count);
          }
        };
    int sent = 200_000;
    String message = "x".repeat(length);
    try (ConsoleLog log = new ConsoleLog(new PrintWriter(out), CLOCK, ConsoleLog.Format.TEXT)) {
      IntStream.range(0, sent).forEach(i -> log.note(message));
      reading.complete(true);
      await().atMost(ofSeconds(60)).until(() -> out.toString().endsWith("fast enough\n"));
    }
    List<String> lines = out.toString().lines().toList();
    assertThat(out.toString().length()).isLessThan(ConsoleLog.MOST_CHARACTERS_WAITING + 20_000);
    assertThat(lines.get(lines.size() - 1))
        .contains("ERROR " + (sent - lines.size() + 1) + " lines dropped");
  }
}
