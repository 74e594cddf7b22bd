package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.plan.WorkerReport.State;
import dev.queueautoscale.application.plan.WorkerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Whether one worker is booting, idle or busy, from all that its processes, its output, its store
 * and its queue show. What it shows itself outranks what its queue suggests.
 */
final class Activity {
  private final Instant startedAt;

  /** What an adopted worker showed before is lost, so its silence means nothing. */
  private final boolean adopted;

  private final JobLines lines = new JobLines();
  private ProcessSigns signs = ProcessSigns.NONE;
  private State state = State.UNKNOWN;
  private Instant since;
  private boolean ready;
  private long jobsTaken;
  private Optional<Instant> jobSince = Optional.empty();
  private Optional<Instant> lastJobAt = Optional.empty();
  private Optional<Instant> surelyIdleSince = Optional.empty();
  private Optional<Instant> handlerMissingSince = Optional.empty();
  private Instant stirredAt;
  private Instant wroteAt;

  Activity(Instant startedAt, boolean adopted, Instant now) {
    this.startedAt = startedAt;
    this.adopted = adopted;
    this.since = now;
    this.stirredAt = now;
    this.wroteAt = now;
  }

  void read(List<String> output, PoolConfig pool, Habits habits, Instant now) {
    if (!output.isEmpty()) {
      wroteAt = now;
      stirredAt = now;
      pool.readJobLines(output, lines, now);
    }
    if (lines.mark() != JobLines.Mark.NONE) {
      habits.markJobsInOutput = true;
      ready = true;
      noteJob(lines.markedAt());
    }
  }

  void see(
      ProcessSigns next,
      List<WorkerStatus> said,
      QueueView queue,
      PoolConfig pool,
      Habits habits,
      Instant now) {
    boolean sameJobs = noteProgress(next, said, now);
    signs = next;
    handlerMissingSince =
        signs.lacksHandler() && lastJobAt.isPresent()
            ? handlerMissingSince.or(() -> Optional.of(now))
            : Optional.empty();
    boolean speaks = !said.isEmpty() || !signs.titles().isEmpty();
    ready |= speaks;
    habits.sayWhenReady |= speaks;
    boolean busy =
        signs.horseStartedAt().isPresent()
            || signs.forkAtWork()
            || signs.titles().stream().anyMatch(pool::isBusyTitle)
            || said.stream().anyMatch(WorkerStatus::busy);
    if (busy) {
      noteJob(now);
    }
    State judged = busy ? State.BUSY : speaks ? State.IDLE : byOutput(queue, pool, habits, now);
    since = judged == state ? since : now;
    state = judged;
    timeJob(jobStart(said, sameJobs, now), habits, now);
    boolean sure = state == State.IDLE && (speaks || queueProvesIdle(queue, pool, habits));
    surelyIdleSince = sure ? surelyIdleSince.or(() -> Optional.of(now)) : Optional.empty();
  }

  /** Returns whether its store has counted no further job. */
  private boolean noteProgress(ProcessSigns next, List<WorkerStatus> said, Instant now) {
    long taken = said.stream().mapToLong(WorkerStatus::jobsTaken).sum();
    // Before it is ready, a child that ends is part of its boot.
    if (taken > jobsTaken || (ready && next.horsesEnded() > signs.horsesEnded())) {
      noteJob(now);
    }
    boolean sameJobs = taken == jobsTaken;
    jobsTaken = Math.max(jobsTaken, taken);
    stirredAt = next.effort() == 0 || next.effort() != signs.effort() ? now : stirredAt;
    return sameJobs;
  }

  private State byOutput(QueueView queue, PoolConfig pool, Habits habits, Instant now) {
    if (lines.mark() == JobLines.Mark.START) {
      // Its job may have been released without a word, or have outlasted its reservation.
      return queue.noneRunning() && now.isAfter(lines.markedAt().plus(QueueView.REMEMBERED))
          ? State.UNKNOWN
          : State.BUSY;
    }
    return lines.mark() == JobLines.Mark.END ? State.IDLE : bySilence(queue, pool, habits, now);
  }

  private State bySilence(QueueView queue, PoolConfig pool, Habits habits, Instant now) {
    boolean young = now.isBefore(startedAt.plus(pool.boot()));
    boolean silent = !ready && !adopted;
    if (silent
        && pool.signs().saysWhenReady()
        && (young || (habits.sayWhenReady && queue.known()))) {
      return State.BOOTING;
    }
    if (queue.noneTakenSince(startedAt) || (silent && habits.markJobsInOutput)) {
      return young && silent ? State.BOOTING : State.IDLE;
    }
    return State.UNKNOWN;
  }

  /**
   * A count of zero in flight is enough to choose a worker for a stop, but not always to kill it.
   */
  private boolean queueProvesIdle(QueueView queue, PoolConfig pool, Habits habits) {
    boolean neverHadAJob = !adopted && lastJobAt.isEmpty() && !queue.movedSince(startedAt);
    boolean counted =
        pool.signs().lines().isPresent()
            ? lines.mark() == JobLines.Mark.END
            : habits.countedInFlight && !pool.signs().saysWhenReady();
    return queue.noneRunning() && (neverHadAJob || counted);
  }

  private Optional<Instant> jobStart(List<WorkerStatus> said, boolean sameJobs, Instant now) {
    if (lines.mark() == JobLines.Mark.START) {
      return Optional.of(lines.markedAt());
    }
    Optional<Instant> told =
        signs
            .horseStartedAt()
            .or(
                () ->
                    said.stream()
                        .flatMap(each -> each.jobSince().stream())
                        .min(Comparator.naturalOrder()));
    if (told.isPresent() || state != State.BUSY || jobsTaken == 0) {
      return told;
    }
    // A busy worker that has taken no further job is still on the last.
    return Optional.of(jobSince.filter(any -> sameJobs).orElse(now));
  }

  private void timeJob(Optional<Instant> start, Habits habits, Instant now) {
    // The start of a work horse is worked out anew on each tick, and so wavers a little.
    boolean same =
        jobSince.isPresent()
            && start.isPresent()
            && Duration.between(jobSince.get(), start.get()).abs().toMillis() < 500;
    if (jobSince.isPresent() && !same && state != State.UNKNOWN) {
      habits.longestJob =
          Collections.max(List.of(habits.longestJob, Duration.between(jobSince.get(), now)));
    }
    jobSince = same ? jobSince : start;
  }

  private void noteJob(Instant at) {
    lastJobAt = Optional.of(Collections.max(List.of(at, lastJobAt.orElse(at))));
  }

  State state() {
    return state;
  }

  Instant since() {
    return since;
  }

  ProcessSigns signs() {
    return signs;
  }

  /** Whether it has shown that it is past its boot. */
  boolean ready() {
    return ready;
  }

  /** When it was last seen to have, take or end a job. */
  Optional<Instant> lastJobAt() {
    return lastJobAt;
  }

  /** When its oldest job began, or a little later. */
  Optional<Instant> jobSince() {
    return jobSince;
  }

  /** Whether only heartbeats tell of its job, so that it may have gone on to the next. */
  boolean jobNewsLags() {
    return lines.mark() != JobLines.Mark.START && signs.horseStartedAt().isEmpty();
  }

  /** Present while it is idle beyond doubt, so that a kill would harm no job. */
  Optional<Instant> surelyIdleSince() {
    return surelyIdleSince.map(idle -> Collections.max(List.of(idle, lastJobAt.orElse(idle))));
  }

  /** When it last used the CPU or wrote a line. */
  Instant stirredAt() {
    return stirredAt;
  }

  Instant wroteAt() {
    return wroteAt;
  }

  /** Present while it has taken jobs, and yet its stop signal would end it at once. */
  Optional<Instant> handlerMissingSince() {
    return handlerMissingSince;
  }
}
