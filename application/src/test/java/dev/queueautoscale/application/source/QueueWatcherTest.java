package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.FakeSource;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class QueueWatcherTest {
  private final TestClock clock = new TestClock();
  private final EventLog log = new EventLog();
  private final FakeSource source = new FakeSource();

  private static Workload on(String connection, String name, String... queues) {
    Workload base = Workloads.queue(name, 0, 1);
    return new Workload(
        name,
        Workload.Kind.GROUP,
        connection,
        "fake",
        List.of(queues),
        base.settings(),
        base.command());
  }

  @Test
  void aGroupIsTheSumOfItsQueuesWithTheOldestAge() {
    source.show("a", () -> QueueReading.of(3, ofSeconds(9)));
    source.show("b", () -> QueueReading.of(4, ofSeconds(2)));
    QueueWatcher watcher = new QueueWatcher(Runnable::run, log);
    Map<String, QueueSource> sources = Map.of("main", source);
    assertThat(
            watcher
                .read(sources, List.of(), List.of(on("main", "both", "a", "b")), clock.now())
                .seen())
        .containsExactly(entry("both", new ReadResult.Seen(QueueReading.of(7, ofSeconds(9)))));
  }

  @Test
  void aSourceThatThrowsIsBlindAndItsMessageIsNotRepeated() {
    source.show(
        "a",
        () -> {
          throw new IllegalStateException("redis://:hunter2@host");
        });
    QueueWatcher watcher = new QueueWatcher(Runnable::run, log);
    Map<String, QueueSource> sources = Map.of("main", source);
    assertThat(watcher.read(sources, List.of(), List.of(on("main", "a", "a")), clock.now()).seen())
        .isEmpty();
    assertThat(log.all())
        .containsExactly(new Event.SourceLost("a", "the source failed with IllegalStateException"));
  }

  @Test
  void aReadThatHangsHoldsUpNoOtherConnectionAndIsNotPiledUpon() {
    List<Runnable> stuck = new ArrayList<>();
    Executor firstHangs =
        task -> {
          if (stuck.isEmpty()) {
            stuck.add(task);
          } else {
            task.run();
          }
        };
    List<Workload> both = List.of(on("one", "a", "a"), on("two", "b", "b"));
    QueueWatcher watcher = new QueueWatcher(firstHangs, log);
    Map<String, QueueSource> sources = Map.of("one", source, "two", source);
    for (int second = 0; second < 10; second++) {
      assertThat(watcher.read(sources, List.of(), both, clock.now()).seen()).hasSize(1);
      clock.sleep(ofSeconds(1));
    }
    assertThat(log.of(Event.SourceLost.class))
        .extracting(Event.SourceLost::reason)
        .containsExactly("no answer in 5 s");

    source.flood("a");
    source.flood("b");
    stuck.get(0).run();
    source.empty("a");
    source.empty("b");
    assertThat(watcher.read(sources, List.of(), both, clock.now()).seen().values())
        .extracting(seen -> seen.reading().backlog())
        .containsExactly(0L, 0L);
  }
}
