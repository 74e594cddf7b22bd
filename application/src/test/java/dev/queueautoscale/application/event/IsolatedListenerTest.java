package dev.queueautoscale.application.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.EventLog;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IsolatedListenerTest {
  private static final Event EVENT = new Event.SourceRecovered("jobs");
  private final EventLog log = new EventLog();

  @Test
  void aListenerThatThrowsIsReportedOnceAndStillHearsWhatFollows() {
    EventLog heard = new EventLog();
    try (IsolatedListener listener =
        new IsolatedListener(
            event -> {
              heard.accept(event);
              throw new StackOverflowError();
            },
            log)) {
      IntStream.range(0, 3).forEach(i -> listener.accept(EVENT));
    }
    assertThat(heard.all()).hasSize(3);
    assertThat(log.of(Event.ListenerFailed.class)).hasSize(1);
  }

  @Test
  void aListenerThatHangsMissesEventsRatherThanHoldingTheSenderOrFillingMemory() {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    AtomicInteger heard = new AtomicInteger();
    try (IsolatedListener listener =
        new IsolatedListener(
            event -> {
              release.join();
              heard.incrementAndGet();
            },
            log)) {
      IntStream.range(0, 3 * IsolatedListener.MOST_QUEUED).forEach(i -> listener.accept(EVENT));
      release.complete(true);
    }
    assertThat(heard.get()).isBetween(1, IsolatedListener.MOST_QUEUED + 1);
    assertThat(log.of(Event.ListenerFailed.class))
        .extracting(Event.ListenerFailed::trouble)
        .containsExactly("can't keep up, and is missing events");
  }

  @Test
  void aListenerThatStillHangsWhenItIsClosedIsInterrupted() {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    EventSink hanging =
        event -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            interrupted.complete(true);
          }
        };
    try (IsolatedListener listener = new IsolatedListener(hanging, log)) {
      listener.accept(EVENT);
    }
    assertThat(interrupted).succeedsWithin(Duration.ofSeconds(30));
  }
}
