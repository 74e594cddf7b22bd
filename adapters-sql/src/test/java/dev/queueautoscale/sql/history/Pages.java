package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.HistoryStore.Page;
import dev.queueautoscale.application.history.HistoryStore.Profile;
import dev.queueautoscale.application.history.HistoryStore.Sample;
import dev.queueautoscale.application.history.Levels;
import dev.queueautoscale.application.history.Slice;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.Usage;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.Coverage;
import dev.queueautoscale.domain.count.Pickups;
import dev.queueautoscale.domain.count.Waits;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pages of a made-up history, in which the queues q0, q1 and so on each take 11 jobs a second. */
public final class Pages {
  private Pages() {}

  /** One job in 11 is late, and every figure of a slice is in use. */
  public static Page of(Instant at, long seconds, int queues, List<Happening> happenings) {
    long ms = 1000 * seconds;
    long jobs = 11 * seconds;
    Waits waits = new Waits(Collections.nCopies(11, seconds), 15_000 * jobs);
    Counts counts =
        new Counts(
            new Coverage(ms, 0, 0, ms, ms),
            jobs,
            new Pickups(jobs, seconds, seconds, seconds, waits),
            jobs - seconds,
            seconds);
    Slice slice =
        new Slice(
            ms, counts, new Levels(55_000, 500, 2, 3, 0), new Usage(2 * ms, 8 * ms, 11 * ms, ms));
    Map<Subject, Slice> slices = new HashMap<>(Map.of(Subject.CLUSTER, slice));
    for (int i = 0; i < queues; i++) {
      slices.put(Subject.of("q" + i), slice);
    }
    Map<Subject, Profile> profiles = new HashMap<>();
    slices
        .keySet()
        .forEach(subject -> profiles.put(subject, new Profile(45, 95, Optional.empty())));
    return new Page(List.of(new Sample(at, slices)), profiles, happenings);
  }
}
