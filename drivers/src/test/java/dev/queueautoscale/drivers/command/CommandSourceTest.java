package dev.queueautoscale.drivers.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.host.launch.HostProgramRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandSourceTest extends QueueSourceContract {
  @TempDir private Path directory;
  private final Map<String, Deque<Instant>> broker = new HashMap<>();

  private QueueSource running(Function<String, List<String>> command, Duration timeout) {
    return new CommandSource(
        new HostProgramRunner(),
        queue -> new WorkerCommand(command.apply(queue), directory, Map.of()),
        timeout);
  }

  @Override
  protected QueueSource source() {
    return running(
        queue -> {
          Deque<Instant> jobs = broker.getOrDefault(queue, new ArrayDeque<>());
          long age = jobs.isEmpty() ? 0 : Duration.between(jobs.element(), clock.now()).toSeconds();
          return List.of(
              "echo", "{\"backlog\":" + jobs.size() + ",\"oldest_age_seconds\":" + age + "}");
        },
        ofSeconds(30));
  }

  @Override
  protected void push(String queue, int jobs) {
    broker
        .computeIfAbsent(queue, key -> new ArrayDeque<>())
        .addAll(Collections.nCopies(jobs, clock.now()));
  }

  @Override
  protected void take(String queue, int jobs) {
    IntStream.range(0, jobs).forEach(i -> broker.get(queue).remove());
  }

  @Override
  protected QueueSource unreachable() {
    return running(queue -> List.of("./missing"), ofSeconds(30));
  }

  private ReadResult after(String script, Duration timeout) {
    return running(queue -> List.of("sh", "-c", script), timeout)
        .read(List.of("q"), clock.now())
        .get("q");
  }

  @Test
  void readsEveryFieldAsPeoplePrintIt() {
    assertThat(
            after(
                "printf '\\357\\273\\277{\"Backlog\":\"3\",\"in_flight\":2,\\r\\n\"completed_total\":9,\"failed_total\":null,\"paused\":true}\\r\\n'",
                ofSeconds(30)))
        .isEqualTo(
            new ReadResult.Seen(
                new QueueReading(
                    3,
                    Optional.empty(),
                    true,
                    new Counters(
                        OptionalLong.of(2),
                        OptionalLong.empty(),
                        OptionalLong.of(9),
                        OptionalLong.empty()))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "true | one JSON object",
        "echo 7 | one JSON object",
        "echo '{}' | with backlog",
        "echo password=hunter2 | one JSON object",
        "echo '{\"backlog\":-1}' | backlog must be a whole number",
        "echo '{\"backlog\":0}'; echo hunter2 >&2; exit 3 | code 3"
      })
  void anythingDoubtfulIsBlind(String script, String reason) {
    assertThat(((ReadResult.Blind) after(script, ofSeconds(30))).reason())
        .contains(reason)
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep 60", "yes"})
  void aProgramThatHangsOrFloodsIsEnded(String program) {
    assertThat(((ReadResult.Blind) after("exec " + program, ofMillis(200))).reason())
        .contains("must exit within");
    await()
        .until(
            () ->
                ProcessHandle.current()
                    .children()
                    .noneMatch(
                        child ->
                            child.info().command().orElse("").endsWith(program.split(" ")[0])));
  }

  @Test
  void fractionalCountsAreRounded() {
    assertThat(
            ((ReadResult.Seen)
                    after("echo '{\"backlog\":2.5,\"in_flight\":\"0.4\"}'", ofSeconds(30)))
                .reading())
        .extracting(QueueReading::backlog, QueueReading::inFlight)
        .containsExactly(3L, OptionalLong.of(0));
  }

  @Test
  void programsThatHangBlindOnlyTheirOwnQueuesAndAreThenNotWaitedFor() {
    CompletableFuture<ProgramRunner.Outcome> hang = new CompletableFuture<>();
    ProgramRunner runner =
        (commands, timeout) ->
            List.of(
                commands.get(0).program().startsWith("hangs")
                    ? hang.join()
                    : new ProgramRunner.Exited(0, "{\"backlog\":1}".getBytes(UTF_8)));
    List<String> queues =
        IntStream.range(0, 40).mapToObj(i -> (i < 20 ? "hangs" : "fine") + i).toList();
    try (QueueSource source =
        new CommandSource(
            runner,
            queue -> new WorkerCommand(List.of(queue), directory, Map.of()),
            ofSeconds(1))) {
      for (int read = 0; read < 2; read++) {
        source
            .read(queues, clock.now())
            .forEach(
                (queue, result) ->
                    assertThat(result instanceof ReadResult.Seen)
                        .as(queue)
                        .isEqualTo(queue.startsWith("fine")));
      }
      hang.complete(new ProgramRunner.Exited(0, "{\"backlog\":1}".getBytes(UTF_8)));
      await()
          .until(
              () ->
                  source.read(queues, clock.now()).values().stream()
                      .allMatch(ReadResult.Seen.class::isInstance));
    }
  }
}
