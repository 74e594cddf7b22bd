package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.flow.Boots;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * How many jobs a pool can pick up in a given time.
 *
 * @param ready workers past booting, which are taken to be busy now
 * @param booting the others, soonest ready first
 */
record Supply(int ready, List<Booting> booting, int concurrency, Pace pace) {
  /** Workers that will be ready in {@code seconds}. */
  record Booting(int workers, double seconds) {}

  static Supply of(Boots boots, Instant now, int concurrency, Pace pace) {
    int ready = boots.readyAt(now, Seconds.duration(pace.boot()));
    List<Booting> booting = new ArrayList<>();
    int left = boots.workers() - ready;
    for (int i = boots.batches().size() - 1; i >= 0 && left > 0; i--) {
      Boots.Batch batch = boots.batches().get(i);
      double due = pace.boot() - Seconds.between(batch.startedAt(), now);
      // A worker that is known to be overdue will likely take as long again.
      double seconds = boots.booting().isPresent() ? Math.abs(due) : Math.max(0, due);
      booting.add(0, new Booting(Math.min(left, batch.workers()), seconds));
      left -= booting.get(0).workers();
    }
    if (left > 0) {
      // Overdue from their boot, and so expected at any moment.
      booting.add(0, new Booting(left, 0));
    }
    return new Supply(ready, booting, concurrency, pace);
  }

  int workers() {
    int workers = ready;
    for (Booting batch : booting) {
      workers += batch.workers();
    }
    return workers;
  }

  /** The fewest workers, oldest first and then new ones, that pick up so many jobs in time. */
  double workersFor(double jobs, double seconds) {
    double perReady = concurrency * seconds / pace.job();
    if (jobs <= ready * perReady) {
      return jobs / perReady;
    }
    double left = jobs - ready * perReady;
    double workers = ready;
    for (Booting batch : booting) {
      double each = afterBoot(seconds - batch.seconds());
      if (left <= batch.workers() * each) {
        return workers + left / each;
      }
      left -= batch.workers() * each;
      workers += batch.workers();
    }
    return workers + left / afterBoot(seconds - pace.boot());
  }

  /** A slot takes its first job the moment that it is ready. */
  private double afterBoot(double seconds) {
    return seconds < 0 ? 0 : concurrency * (1 + seconds / pace.job());
  }
}
