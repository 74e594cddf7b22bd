package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.FleetState.Stage;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** What a queue's store shows of the jobs that a fleet's workers are running. */
final class JobWatch {
  /** A store that hears of jobs by heartbeat may be this far behind. */
  private static final Duration LAG = ofSeconds(10);

  /** By then a heartbeat would have shown a job that was taken before. */
  static final Duration SURELY_SEEN = LAG.plusSeconds(2);

  private static final Duration LONGEST_REMEMBERED = Duration.ofDays(1);
  private static final Duration MOST_GAP = ofSeconds(5);

  private Map<String, Instant> idleSince = Map.of();
  private Map<String, Instant> joblessAt = Map.of();
  private Instant allJoblessAt = Instant.MIN;
  private Set<String> heardOf = Set.of();
  private boolean anySilent;
  private List<WorkerStatus> statuses = List.of();
  private Optional<QueueStatus> last = Optional.empty();
  private Optional<Instant> quietSince = Optional.empty();
  private Duration quietNeeded = SURELY_SEEN;
  private Instant readAt = Instant.MIN;
  private Instant movedAt = Instant.MIN;
  private boolean current;
  private boolean showsJobs;
  private Duration oldestRunning = Duration.ZERO;
  private Duration longest = Duration.ZERO;
  private Instant longestAt = Instant.MIN;

  /** The {@code wallTime} is for the stamps of jobs, and {@code now} for all else. */
  void see(Optional<ReadResult.Seen> seen, List<Member> members, Instant wallTime, Instant now) {
    if (now.isAfter(readAt.plus(MOST_GAP))) {
      idleSince = Map.of();
      quietSince = Optional.empty();
      last = Optional.empty();
    }
    current = seen.isPresent();
    if (current && repeatsNoJobs(seen.orElseThrow().reading())) {
      current = false;
      readAt = now;
    }
    if (current) {
      QueueReading reading = seen.orElseThrow().reading();
      QueueStatus queue = QueueStatus.of(reading, now, Optional.empty(), true);
      statuses = seen.orElseThrow().workerStatuses();
      quietNeeded = quietNeeded(reading);
      showsJobs = reading.inFlight().isPresent() || !statuses.isEmpty();
      noteMembers(members, reading, now);
      boolean jobless =
          reading.inFlight().equals(OptionalLong.of(0))
              && statuses.stream().noneMatch(WorkerStatus::busy)
              && !anySilent;
      allJoblessAt =
          jobless ? now.minus(reading.hints().lag().orElse(Duration.ZERO)) : allJoblessAt;
      boolean quiet = jobless && queue.waiting() == 0;
      quietSince = quiet ? quietSince.or(() -> Optional.of(now)) : Optional.empty();
      noteIdle(queue, now);
      noteAges(queue, wallTime, now);
      last = Optional.of(queue);
      readAt = now;
    }
  }

  /**
   * A source that can't afford a read repeats its last, and says that a job may have just begun.
   */
  private static boolean repeatsNoJobs(QueueReading reading) {
    return reading.inFlight().orElse(0) == 0 && reading.hints().newestJobAge().isPresent();
  }

  /** A count of no jobs must have stood for longer than it may lag. */
  private static Duration quietNeeded(QueueReading reading) {
    Duration needed = reading.counters().inFlight().isPresent() ? ofSeconds(1) : SURELY_SEEN;
    return needed.plus(reading.hints().lag().orElse(Duration.ZERO));
  }

  private void noteMembers(List<Member> members, QueueReading reading, Instant now) {
    Set<String> listed = hosts(false);
    Set<String> busy = hosts(true);
    Map<String, Instant> jobless = new HashMap<>();
    Set<String> heard = new HashSet<>();
    for (Member member : members) {
      String name = member.name();
      boolean free =
          listed.contains(name) && !busy.contains(name) && reading.hints().newestJobAge().isEmpty();
      jobless.put(name, free ? now : joblessAt.getOrDefault(name, Instant.MIN));
      if (member.stage() != Stage.PENDING && (listed.contains(name) || heardOf.contains(name))) {
        heard.add(name);
      }
    }
    joblessAt = jobless;
    heardOf = heard;
    // A store that counts its jobs itself needs no word from their workers.
    anySilent = reading.counters().inFlight().isEmpty() && !listed.containsAll(heard);
  }

  /** A worker that seems idle may have one of the jobs that wait, or that name no worker. */
  private void noteIdle(QueueStatus queue, Instant now) {
    Map<String, Instant> idle = new HashMap<>();
    if (queue.waiting() == 0 && queue.newestJobAge().isEmpty()) {
      statuses.forEach(each -> idle.put(hostOf(each), idleSince.getOrDefault(hostOf(each), now)));
      statuses.stream().filter(WorkerStatus::busy).forEach(each -> idle.remove(hostOf(each)));
    }
    idleSince = idle;
  }

  private void noteAges(QueueStatus queue, Instant wallTime, Instant now) {
    boolean sameJobsRun =
        queue.inFlight().orElse(0) > 0
            && last.filter(
                    it ->
                        it.inFlight().equals(queue.inFlight())
                            && it.departed().equals(queue.departed())
                            && it.waiting() == queue.waiting())
                .isPresent();
    movedAt = sameJobsRun ? movedAt : now;
    oldestRunning =
        statuses.stream()
            .flatMap(each -> each.jobSince().stream())
            .map(since -> Duration.between(since, wallTime).minus(LAG))
            .max(Comparator.naturalOrder())
            .orElse(Duration.between(movedAt, now));
    if (oldestRunning.compareTo(longest) > 0 || now.isAfter(longestAt.plus(LONGEST_REMEMBERED))) {
      longest = oldestRunning;
      longestAt = now;
    }
  }

  static String hostOf(WorkerStatus status) {
    return status.host().split("\\.", 2)[0];
  }

  /** Whether the queue was read in this very tick. */
  boolean current() {
    return current;
  }

  boolean showsJobs() {
    return showsJobs;
  }

  /**
   * Whether a member that still runs has dropped out of the store, and so may be doing anything.
   */
  boolean anySilent() {
    return anySilent;
  }

  /** Whether some jobs run, and the store says when each of them began. */
  boolean showsAges() {
    return statuses.stream().anyMatch(WorkerStatus::busy)
        && statuses.stream().allMatch(each -> !each.busy() || each.jobSince().isPresent());
  }

  /** Whether every running job is known to have begun since that moment. */
  boolean allBegunSince(Instant moment) {
    return !allJoblessAt.isBefore(moment);
  }

  /** The same for the jobs of one member. */
  boolean begunSince(Instant moment, String host) {
    return !joblessAt.getOrDefault(host, Instant.MIN).isBefore(moment);
  }

  boolean nothingInFlight(Instant now) {
    return quietSince.filter(since -> !now.isBefore(since.plus(quietNeeded))).isPresent();
  }

  boolean idle(String host, Instant now) {
    Instant since = idleSince.get(host);
    return since != null && !now.isBefore(since.plus(SURELY_SEEN));
  }

  /** False for a store that names a worker only while it has a job. */
  boolean registers(String host) {
    return statuses.stream()
        .anyMatch(
            each -> hostOf(each).equals(host) && (each.readyAt().isPresent() || !each.busy()));
  }

  /** The hosts that have a worker which is known to the store, or to have a job. */
  Set<String> hosts(boolean onlyBusy) {
    return statuses.stream()
        .filter(each -> each.busy() || !onlyBusy)
        .map(JobWatch::hostOf)
        .collect(Collectors.toSet());
  }

  /** At least this old is the oldest job that is running. */
  Duration oldestRunning() {
    return oldestRunning;
  }

  /** At least this long was the longest job lately. */
  Duration longest() {
    return longest;
  }
}
