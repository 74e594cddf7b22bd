package dev.queueautoscale.domain.decision;

import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/** One reason to have a number of workers. The largest term sets the target. */
public sealed interface Term {
  int workers();

  String describe();

  /** Little's Law: arrivals per second times seconds per job. */
  record Steady(int workers, double rate, Duration jobTime) implements Term {
    @Override
    public String describe() {
      return rate == 0
          ? "no arrivals seen"
          : Figures.twoPlaces(rate)
              + " jobs/s of "
              + Seconds.text(jobTime)
              + " each need "
              + workers;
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

  /** Picks up the jobs in and ahead of one cohort before its time runs out. */
  record Deadline(int workers, long jobs, Duration left, Duration jobTime) implements Term {
    @Override
    public String describe() {
      return "picking up "
          + Figures.count(jobs, "job")
          + " of "
          + Seconds.text(jobTime)
          + (left.isZero() ? " without delay" : " within " + Seconds.text(left))
          + " needs "
          + workers;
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
      return "one worker is needed to release delayed or abandoned jobs"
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
