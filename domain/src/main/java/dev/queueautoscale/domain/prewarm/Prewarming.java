package dev.queueautoscale.domain.prewarm;

import static dev.queueautoscale.domain.tuning.Constant.PREWARM_SPARE;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Has workers ready for load that recurs, where they boot too slowly to react. It only adds. */
public record Prewarming(List<Rhythm> rhythms) {
  /** Four hours finely, for cron; and over three days coarsely, for a daily peak. */
  public static final Prewarming NONE = new Prewarming(List.of(Rhythm.of(15), Rhythm.of(300)));

  public boolean begun() {
    return rhythms.stream().anyMatch(rhythm -> rhythm.openBin() > 0);
  }

  public Prewarming next(Arrivals came, Duration boot, Tuning tuning) {
    return new Prewarming(rhythms.stream().map(rhythm -> rhythm.next(came, boot, tuning)).toList());
  }

  /** The workers for the largest surge that is due before one started now would be ready. */
  public Optional<Term> need(
      Instant now, Duration boot, Duration jobTime, WorkerSettings workers, Tuning tuning) {
    return rhythms.stream()
        .filter(rhythm -> rhythm.period() > 0)
        .<Term>map(
            rhythm -> {
              double rate = rhythm.surge(now, boot, tuning);
              double share = rhythm.trust().actedOn(tuning);
              return new Term.Prewarm(
                  workers.workersFor(
                      share
                          * (rate * Seconds.of(jobTime)
                              + tuning.of(PREWARM_SPARE) * Math.sqrt(rate * Seconds.of(jobTime)))),
                  rate,
                  ofSeconds((long) rhythm.period() * rhythm.binSeconds()),
                  share);
            })
        .max(Comparator.comparingInt(Term::workers));
  }
}
