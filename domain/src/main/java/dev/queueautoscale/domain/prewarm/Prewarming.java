package dev.queueautoscale.domain.prewarm;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Has workers ready for load that recurs, where they boot too slowly to react. It only adds. */
public record Prewarming(List<Rhythm> rhythms) {
  /** Four hours finely, for cron; and over three days coarsely, for a daily peak. */
  public static final Prewarming NONE = new Prewarming(List.of(Rhythm.of(15), Rhythm.of(300)));

  /** Fewer √load than a steady pool keeps spare, since the level is a past peak already. */
  private static final double SPARE_DEVIATIONS = 0.7;

  public Prewarming next(Arrivals came, Duration boot) {
    return new Prewarming(rhythms.stream().map(rhythm -> rhythm.next(came, boot)).toList());
  }

  /** The workers for the largest surge that is due before one started now would be ready. */
  public Optional<Term> need(Instant now, Duration boot, Duration jobTime, WorkerSettings workers) {
    return rhythms.stream()
        .filter(rhythm -> rhythm.period() > 0)
        .<Term>map(
            rhythm -> {
              double rate = rhythm.surge(now, boot);
              double share = rhythm.trust().actedOn();
              return new Term.Prewarm(
                  workers.workersFor(
                      share
                          * (rate * Seconds.of(jobTime)
                              + SPARE_DEVIATIONS * Math.sqrt(rate * Seconds.of(jobTime)))),
                  rate,
                  ofSeconds((long) rhythm.period() * rhythm.binSeconds()),
                  share);
            })
        .max(Comparator.comparingInt(Term::workers));
  }
}
