package dev.queueautoscale.application.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Follows one workload's breaches. One starts when a job's wait passes the SLA, and ends when a
 * late job was last seen waiting or being taken.
 */
final class Breach {
  private final String workload;
  private BreachCause cause = new BreachCause();
  private Optional<Window> open = Optional.empty();
  private Instant lastEnd = Instant.EPOCH;

  Breach(String workload) {
    this.workload = workload;
  }

  /** One that was under way when this host last recorded. */
  void resume(Happening earlier) {
    open = Optional.of(new Window(earlier.start(), earlier.end()));
    cause.add(earlier.text(), open.get().length().toMillis());
  }

  /** Takes in a sample and its slice, and returns the breach that it is part of or ends. */
  Optional<Happening> next(WorkloadSummary seen, Slice slice, Instant at) {
    double age = seen.oldestJobAge().orElse(0.0);
    double over = age - seen.slaTargetSeconds();
    boolean waiting = seen.slaState() == SlaState.BREACHED && over > 0;
    if (seen.pending().orElse(0L) > 0) {
      weigh(seen, slice, open.isEmpty() ? Math.round(1000 * age) : 0);
    }
    // Samples can be seconds apart, and a whole breach may lie between two.
    if (waiting || slice.counts().pickups().surelyLate() > 0) {
      Instant began =
          waiting ? at.minus(Seconds.duration(over)) : at.minusMillis(slice.recordedMs());
      Instant start = open.map(Window::from).orElse(Collections.max(List.of(began, lastEnd)));
      open = Optional.of(new Window(Instant.ofEpochMilli(start.toEpochMilli()), at));
    }
    boolean unread = seen.pending().isEmpty();
    boolean ongoing = seen.slaState() == SlaState.BREACHED || unread;
    Optional<Happening> breach =
        open.map(
            when ->
                Happening.lasting(Happening.Kind.BREACH, workload, when, ongoing, cause.text()));
    if (!ongoing && (open.isPresent() || seen.pending().orElse(0L) == 0 || early(seen, age))) {
      lastEnd = open.map(when -> when.to().plusMillis(1)).orElse(lastEnd);
      open = Optional.empty();
      cause = new BreachCause();
    }
    return breach;
  }

  /** What held a pool back while its jobs hardly waited is no cause of a later breach. */
  private static boolean early(WorkloadSummary seen, double age) {
    return age < seen.slaTargetSeconds() / 10;
  }

  private void weigh(WorkloadSummary seen, Slice slice, long waitedMs) {
    long observedMs = slice.counts().coverage().observedMs();
    cause.add(seen, Math.max(1, Math.min(slice.recordedMs(), observedMs)));
    Duration sla = Seconds.duration(seen.slaTargetSeconds());
    // With no time observed, this is the first sight of the queue since a start or an outage.
    if (observedMs == 0 && waitedMs > sla.toMillis()) {
      cause.add(BreachCause.UNWATCHED, waitedMs);
    }
  }
}
