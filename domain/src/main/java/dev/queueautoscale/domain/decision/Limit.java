package dev.queueautoscale.domain.decision;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Something that moved the target away from what the terms asked for. */
public sealed interface Limit {
  /** The target once this limit has applied. */
  int workers();

  String describe();

  /** Why more workers would not help, if this limit rests on that. */
  default Optional<String> finding() {
    return Optional.empty();
  }

  /** The configured minimum. */
  record Minimum(int workers) implements Limit {
    @Override
    public String describe() {
      return "raised to workers.min (" + workers + ")";
    }
  }

  /** The configured maximum. */
  record Maximum(int workers) implements Limit {
    @Override
    public String describe() {
      return "capped at workers.max (" + workers + ")";
    }
  }

  /** Too soon after a change the other way. */
  record Cooldown(int workers, Duration left) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + " by the cooldown for " + Seconds.text(left);
    }
  }

  /** A pool shrinks gradually. */
  record StepDown(int workers) implements Limit {
    @Override
    public String describe() {
      return "stepping down, now at " + workers;
    }
  }

  /** A schedule's minimum or maximum. */
  record Scheduled(int workers) implements Limit {
    @Override
    public String describe() {
      return "set to " + workers + " by a schedule";
    }
  }

  /** A need that was higher a moment ago may well be again. */
  record RecentNeed(int workers) implements Limit {
    @Override
    public String describe() {
      return "keeping " + workers + " that were needed lately";
    }
  }

  /** Workers that all have jobs waste nothing. */
  record Busy(int workers) implements Limit {
    @Override
    public String describe() {
      return "keeping " + workers + " while all are busy";
    }
  }

  /** A change within the noise is not worth a boot. */
  record DeadBand(int workers) implements Limit {
    @Override
    public String describe() {
      return "keeping " + workers + ", which is close enough";
    }
  }

  /** The job time is only a guess, and may be far too long. */
  record Learning(int workers) implements Limit {
    @Override
    public String describe() {
      return "at most " + workers + " until job time is measured";
    }
  }

  /** Jobs may be shorter or more crowded than they seem, and there is time to find out. */
  record Stepwise(int workers) implements Limit {
    @Override
    public String describe() {
      return "at most " + workers + " until it shows how many jobs the new workers finish";
    }
  }

  /** A leader that found no plan takes no worker away until every host has had time to report. */
  record Settling(int workers) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + " while the managers report in";
    }
  }

  /** The waiting jobs are prefetched, or held back by the framework's own limit. */
  record Throttled(int workers) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + ", since another worker would get no job";
    }
  }

  /** Workers sit idle while jobs wait, and no more than so many {@code jobs} run at once. */
  record HeldBack(int workers, long jobs) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + ", since " + finding().orElseThrow();
    }

    @Override
    public Optional<String> finding() {
      String running =
          jobs == 0 ? "none runs" : "only " + jobs + (jobs == 1 ? " runs" : " run") + " at once";
      return Optional.of("jobs are held back: workers sit idle while they wait, and " + running);
    }
  }

  /** More workers finish no more jobs, as when they share a database that is saturated. */
  record Useful(int workers, int than) implements Limit {
    @Override
    public String describe() {
      return finding().orElseThrow();
    }

    @Override
    public Optional<String> finding() {
      String subject = workers == 1 ? "1 worker finishes" : workers + " workers finish";
      return Optional.of(subject + " as many jobs as " + than + " did");
    }
  }

  /** A trial of fewer workers, in the search for a useful limit, with what it has found so far. */
  record Trial(int workers, int than, Optional<Useful> found) implements Limit {
    @Override
    public Optional<String> finding() {
      return found.flatMap(Useful::finding);
    }

    @Override
    public String describe() {
      return "trying " + workers + ", to see whether they finish as many jobs as " + than + " did";
    }
  }

  /** A trial of more workers than the useful limit. */
  record Retrial(int workers, Useful found) implements Limit {
    @Override
    public String describe() {
      return "trying " + workers + ", to see whether more than " + found.workers() + " help again";
    }

    @Override
    public Optional<String> finding() {
      return found.finding();
    }
  }

  /** An operator's pause. */
  record Paused() implements Limit {
    @Override
    public int workers() {
      return 0;
    }

    @Override
    public String describe() {
      return "paused by an operator";
    }
  }

  /** An operator's pin. */
  record Pinned(int workers, boolean atMost) implements Limit {
    @Override
    public String describe() {
      return "pinned at " + (atMost ? "most " : "") + workers + " by an operator";
    }
  }

  /** Workers keep failing, so they are tried one at a time. */
  record Crashing(int workers) implements Limit {
    @Override
    public String describe() {
      return "at most " + workers + " while workers keep crashing";
    }
  }

  /** A worker with threads may have a job, and no other could start while it drained. */
  record LastPlace() implements Limit {
    @Override
    public int workers() {
      return 1;
    }

    @Override
    public String describe() {
      return "held at 1, since it may have a job and would fill workers.max while it drained";
    }
  }

  /** The hosts have room for more workers, but not for one as large as this workload's. */
  record Memory(int workers) implements Limit {
    @Override
    public String describe() {
      return "cut to "
          + workers
          + ", since another would not fit in memory (limits.max_memory_percent)";
    }
  }

  /** The hosts can't hold all that is asked for. */
  record Capacity(int workers, Shortage shortage) implements Limit {
    @Override
    public String describe() {
      return "cut to " + workers + " for lack of capacity" + shortage.describe();
    }
  }

  /** No host has both the workload in its config and the labels that it requires. */
  record Unserved(List<String> requires) implements Limit {
    @Override
    public int workers() {
      return 0;
    }

    @Override
    public String describe() {
      return "no host can run it, since it requires " + String.join(" and ", requires);
    }
  }

  /** A fleet that others run can't be given its target yet. */
  record Fleet(int workers, String why) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + ", since " + why;
    }
  }

  /** The target stands, but no worker can start until one that is draining has gone. */
  record Draining(int workers, int draining) implements Limit {
    @Override
    public String describe() {
      return "no more can start, with " + draining + " still draining within workers.max";
    }
  }
}
