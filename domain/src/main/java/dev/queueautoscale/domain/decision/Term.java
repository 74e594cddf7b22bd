package dev.queueautoscale.domain.decision;

import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/** One reason to have a number of workers. The largest term sets the target. */
public sealed interface Term {
  int workers();

  String describe();

  /**
   * Little's Law: arrivals per second times seconds per job.
   *
   * @param spare job slots on top of that
   */
  record Steady(int workers, double rate, Duration jobTime, double spare, int concurrency)
      implements Term {
    @Override
    public String describe() {
      double load = rate * Seconds.of(jobTime);
      if (rate < 0.005 && load < 0.005) {
        return "no arrivals seen";
      }
      String sum =
          "%s jobs/s of %s each are %s at once"
              .formatted(
                  Figures.significant(rate), Seconds.text(jobTime), Figures.significant(load));
      if (workers == 0) {
        return sum + ", too few to keep a worker for";
      }
      return sum
          + (spare >= 0.05 ? ", with " + Figures.significant(spare) + " spare for a slow boot" : "")
          + (concurrency > 1 ? ", at " + concurrency + " a worker" : "")
          + ", so "
          + Figures.count(workers, "worker");
    }
  }

  /** Clears the backlog in what is left of the SLA. */
  record Drain(int workers, long backlog, Optional<Duration> waited) implements Term {
    @Override
    public String describe() {
      return "draining "
          + Figures.count(backlog, "job")
          + waited.map(wait -> " after a wait of " + Seconds.text(wait)).orElse("")
          + " needs "
          + workers;
    }
  }

  /** A pool with no slack hides how much more it could use. */
  record Saturated(int workers, double utilisation) implements Term {
    @Override
    public String describe() {
      return "workers are " + Math.round(100 * utilisation) + "% busy, so one more";
    }
  }

  /**
   * Picks up the jobs in and ahead of one cohort before its time runs out.
   *
   * @param extra the jobs that are allowed for besides: those on their way, and a margin for chance
   * @param fresh whether the time is a new deadline, for jobs that no new worker can reach in
   *     theirs
   * @param each the jobs that the average worker picks up in that time, its boot counted
   */
  record Deadline(
      int workers,
      long jobs,
      long extra,
      Duration left,
      boolean fresh,
      Duration jobTime,
      double each)
      implements Term {
    @Override
    public String describe() {
      return "picking up %s of %s%s within %s%s, at %s a worker, needs %s"
          .formatted(
              Figures.count(jobs, "job"),
              Seconds.text(jobTime),
              extra > 0 ? " and " + extra + " more to be safe" : "",
              fresh ? "a fresh " : "",
              Seconds.text(left),
              Figures.significant(each),
              workers);
    }
  }

  /** Jobs that can't wait for a busy worker to finish get a slot each. */
  record SlotEach(int workers, int busy, long jobs, long coming, Duration jobTime) implements Term {
    @Override
    public String describe() {
      return "giving %s of %s%s a slot each needs %s"
          .formatted(
              Figures.count(jobs, "job"),
              Seconds.text(jobTime),
              coming > 0 ? " and " + coming + " on their way" : "",
              busy > 0 ? (workers - busy) + " beside the " + busy + " busy" : workers);
    }
  }

  /** Jobs that are due before a new worker could boot depend on those that are there. */
  record Overdue(int workers, long jobs) implements Term {
    @Override
    public String describe() {
      return "keeping "
          + workers
          + " for "
          + Figures.count(jobs, "job")
          + " that a new worker would be too late for";
    }
  }

  /**
   * A surge that has come at this point of earlier periods.
   *
   * @param trust the share of it that is acted on
   */
  record Prewarm(int workers, double rate, Duration period, double trust) implements Term {
    @Override
    public String describe() {
      return "pre-warming "
          + workers
          + " for "
          + Figures.twoPlaces(rate)
          + " jobs/s that recur every "
          + Seconds.text(period)
          + (trust < 1
              ? ", backed off to " + Math.round(100 * trust) + "% as the last did not show"
              : "");
    }
  }

  /**
   * Stopping a worker that has a job saves nothing until the job ends, and idles its other threads.
   */
  record Running(int workers) implements Term {
    @Override
    public String describe() {
      return "the jobs that are running need " + workers;
    }
  }

  /** A trickle of jobs should not pay for a boot each. */
  record Linger() implements Term {
    @Override
    public int workers() {
      return 1;
    }

    @Override
    public String describe() {
      return "one worker lingers for the next job";
    }
  }

  /** A waiting job needs somebody. */
  record JobsWaiting(long backlog) implements Term {
    @Override
    public int workers() {
      return 1;
    }

    @Override
    public String describe() {
      return Figures.count(backlog, "job") + " waiting";
    }
  }

  /** Delayed and abandoned jobs come back to the queue only through a running worker. */
  record Waking(Duration in) implements Term {
    @Override
    public int workers() {
      return 1;
    }

    @Override
    public String describe() {
      return "one worker is needed to release delayed, periodic or abandoned jobs"
          + (in.isZero() ? "" : " in " + Seconds.text(in));
    }
  }

  /** Unknown is not zero. */
  record Blind(int workers) implements Term {
    @Override
    public String describe() {
      return "the queue can't be read, so holding " + workers;
    }
  }

  /** Workers can't take the jobs of a paused queue. */
  record Paused(int workers) implements Term {
    @Override
    public String describe() {
      return "the queue is paused";
    }
  }
}
