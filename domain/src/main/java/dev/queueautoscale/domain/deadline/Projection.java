package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.flow.JobTime;
import dev.queueautoscale.domain.flow.Lag;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Works out the present from counts that lag, so that no job gets a worker twice. */
record Projection(Lag lag, Masking masking, int concurrency, Pace pace) {
  /** Workers are let go unseen only once this share of their work would have done. */
  private static final double CAUTION = 0.9;

  /** Counts that move in steps show job time only once the whole pool has worked for this long. */
  private static final double SURE_SECONDS = 8;

  /** The measurements as they would be now, with jobs arriving at the {@code rate}. */
  Measurements present(Measurements late, double rate, int workers) {
    if (pace.lag() == 0) {
      return late;
    }
    Instant now = late.at();
    Duration behind = Seconds.duration(pace.lag());
    double arriving = late.backlog() > 0 ? rate : 0;
    Cohorts waiting =
        late.waiting()
            .earlier(behind)
            .joinedBy(Math.round(arriving * pace.lag()), now.minus(behind.dividedBy(2)));
    long left = Math.max(0, waiting.jobs() - Math.round(pickups(pace.lag(), now)));
    double spare =
        CAUTION * pickups(lag.surely(), now) - (double) late.backlog() - arriving * lag.surely();
    boolean done =
        late.backlog() > 0
            && left == 0
            && spare > 0
            && !masking.streaming()
            && isSure(late.jobTime(), late.boots().workers());
    Cohorts rest = waiting.next(0, left, now);
    QueueReading seen = late.latest();
    Duration age = left == 0 ? Duration.ZERO : rest.oldestAge(now).plus(unseenAge(late));
    Counters counters =
        done && seen.inFlight().isPresent()
            ? seen.counters().withInFlight(Math.max(0, seen.inFlight().getAsLong() - (long) spare))
            : seen.counters();
    return late.projected(
        new QueueReading(left, Optional.of(Age.of(age)), false, counters, seen.hints()),
        rest,
        workers,
        late.backlog() > 0
            && !done
            && (late.step().saturated() || late.boots().workers() < workers));
  }

  private boolean isSure(JobTime job, int workers) {
    return job.measured() && job.inferred().workSeconds() >= SURE_SECONDS * workers * concurrency;
  }

  /** How long the oldest job may have waited before it was first counted. */
  private static Duration unseenAge(Measurements late) {
    Duration more =
        late.oldestAge().orElse(Duration.ZERO).minus(late.waiting().oldestAge(late.at()));
    return more.isNegative() ? Duration.ZERO : more;
  }

  private double pickups(double seconds, Instant now) {
    return lag.workerSeconds(seconds, now) * concurrency / pace.job();
  }
}
