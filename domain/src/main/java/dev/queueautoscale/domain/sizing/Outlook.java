package dev.queueautoscale.domain.sizing;

import dev.queueautoscale.domain.decision.SlaState;
import java.time.Duration;
import java.util.Optional;

/**
 * What a workload can expect of the workers that it was granted.
 *
 * @param predictedWait the longest wait in store for any job now waiting
 * @param before the state at the previous reading
 */
public record Outlook(
    Optional<Duration> oldestAge, Duration predictedWait, SlaState before, SlaState state) {
  /**
   * The outlook while nobody takes jobs. No end of that is known, so it is expected to last as long
   * again, which puts the queue at risk from half its SLA.
   */
  public Outlook unattended(Duration sla) {
    Duration twice = oldestAge.orElse(Duration.ZERO).multipliedBy(2);
    Duration predicted = twice.compareTo(predictedWait) > 0 ? twice : predictedWait;
    return new Outlook(oldestAge, predicted, before, before.next(oldestAge, predicted, sla));
  }
}
