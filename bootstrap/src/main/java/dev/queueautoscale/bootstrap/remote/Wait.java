package dev.queueautoscale.bootstrap.remote;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.time.Clock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Waits for the summary to show something. */
public record Wait(Summaries summaries, Clock clock, Consumer<String> progress) {
  private static final Duration POLL = ofMillis(300);

  /** Longer than a change of leader, or a manager's replacement, takes. */
  private static final Duration SILENCE = ofSeconds(45);

  /** A host acts on a plan a tick after it is made, and reports that a tick later. */
  private static final int SUMMARIES_IN_A_ROW = 3;

  /** Where summaries come from. */
  public interface Summaries {
    ClusterSummary next() throws IOException;
  }

  /** Says what is still being waited for; nothing once all is done. It may give up by throwing. */
  public interface Condition {
    List<String> outstanding(ClusterSummary summary) throws IOException;
  }

  public void until(Condition condition, Optional<Duration> timeout) throws IOException {
    Instant deadline = timeout.map(clock.now()::plus).orElse(Instant.MAX);
    Instant heardAt = clock.now();
    Instant latest = Instant.MIN;
    List<String> said = List.of();
    String silence = "no new summary has been published";
    int good = 0;
    while (good < SUMMARIES_IN_A_ROW) {
      if (clock.now().isAfter(deadline)) {
        String what = said.isEmpty() ? "" : " waiting for " + String.join(", ", said);
        throw new IOException("timed out" + what + "; the order stands");
      } else if (clock.now().isAfter(heardAt.plus(SILENCE))) {
        throw new IOException("can't tell how it goes: " + silence + "; the order stands");
      }
      clock.sleep(POLL);
      ClusterSummary summary;
      try {
        summary = summaries.next();
      } catch (IOException | StoreException e) {
        silence = String.valueOf(e.getMessage());
        continue;
      }
      if (!summary.generatedAt().equals(latest)) {
        latest = summary.generatedAt();
        heardAt = clock.now();
        List<String> outstanding = condition.outstanding(summary);
        good = outstanding.isEmpty() ? good + 1 : 0;
        if (!outstanding.isEmpty() && !outstanding.equals(said)) {
          progress.accept("waiting for " + String.join(", ", outstanding));
        }
        said = outstanding;
      }
    }
  }
}
