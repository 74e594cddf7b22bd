package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.QueueStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalLong;

/** A pool's queues as its host knows them, from the statuses that have reached it. */
final class QueueView {
  /** After this long without news, nothing is known. */
  static final Duration REMEMBERED = ofSeconds(5);

  /** Ages are rounded, and read at uneven times. */
  private static final Duration AGE_NOISE = ofMillis(700);

  private record Departures(Instant at, double jobs) {}

  private final Deque<Departures> lately = new ArrayDeque<>();
  private Optional<QueueStatus> status = Optional.empty();
  private Instant lastRead = Instant.MIN;
  private Instant heardAt = Instant.MIN;
  private boolean fresh;
  private boolean inFlightTwice;
  private Instant movedAt = Instant.MIN;
  private Optional<Instant> waitingSince = Optional.empty();

  void see(Optional<QueueStatus> news, Instant now) {
    // Without a leader, the last plan is handed out again and again.
    fresh = news.isPresent() && !news.get().readAt().equals(lastRead);
    if (fresh) {
      QueueStatus next = news.orElseThrow();
      double departures = status.map(last -> departures(last, next)).orElse(0.0);
      if (departures > 0) {
        lately.add(new Departures(now, departures));
        movedAt = now;
      }
      inFlightTwice =
          next.inFlight().orElse(0) > 0
              && status.filter(last -> last.inFlight().orElse(0) > 0).isPresent();
      status = news;
      lastRead = next.readAt();
      heardAt = now;
    } else if (now.isAfter(heardAt.plus(REMEMBERED))) {
      status = Optional.empty();
    }
    lately.removeIf(each -> now.isAfter(each.at().plus(REMEMBERED)));
    waitingSince = jobsWait() ? waitingSince.or(() -> Optional.of(now)) : Optional.empty();
  }

  /**
   * Without a counter, a shorter or younger backlog shows that jobs have left, but not how many.
   */
  private static double departures(QueueStatus last, QueueStatus next) {
    if (last.departed().isPresent() && next.departed().isPresent()) {
      return (double) (next.departed().getAsLong() - last.departed().getAsLong());
    }
    Duration unmoved =
        last.oldestAge().orElse(Duration.ZERO).plus(Duration.between(last.readAt(), next.readAt()));
    boolean changed =
        next.waiting() != last.waiting() || !next.oldestAge().equals(last.oldestAge());
    boolean younger =
        last.waiting() > 0
            && next.oldestAge()
                .filter(age -> age.plus(AGE_NOISE).compareTo(unmoved) < 0)
                .isPresent();
    return next.waiting() < last.waiting() || (changed && younger) ? Double.POSITIVE_INFINITY : 0;
  }

  boolean known() {
    return status.isPresent();
  }

  /** Whether it was read in this very tick. */
  boolean fresh() {
    return fresh;
  }

  boolean jobsWait() {
    return status.filter(queue -> queue.waiting() > 0).isPresent();
  }

  /** For how long some job has been waiting without a break. */
  Duration waited(Instant now) {
    return Duration.between(waitingSince.orElse(now), now);
  }

  boolean noneRunning() {
    return status.filter(queue -> queue.inFlight().equals(OptionalLong.of(0))).isPresent();
  }

  /** Whether a worker that started then can have none of the jobs that are running. */
  boolean noneTakenSince(Instant then) {
    return status
        .flatMap(QueueStatus::newestJobAge)
        .map(age -> heardAt.minus(age).plus(AGE_NOISE).isBefore(then))
        .orElseGet(this::noneRunning);
  }

  /** In two readings in a row, which a job that is acknowledged at its start would not be. */
  boolean showsRunningJobs() {
    return inFlightTwice;
  }

  boolean parked() {
    return status.filter(QueueStatus::parked).isPresent();
  }

  boolean soleHost() {
    return status.filter(QueueStatus::soleHost).isPresent();
  }

  Optional<Duration> jobTime() {
    return status.flatMap(QueueStatus::jobTime);
  }

  /** The jobs that have left the backlog within {@link #REMEMBERED}. */
  double takenLately() {
    return lately.stream().mapToDouble(Departures::jobs).sum();
  }

  boolean movedSince(Instant then) {
    return !movedAt.isBefore(then);
  }
}
