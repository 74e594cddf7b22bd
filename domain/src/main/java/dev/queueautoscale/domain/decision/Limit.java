package dev.queueautoscale.domain.decision;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;

/** Something that moved the target away from what the terms asked for. */
public sealed interface Limit {
  /** The target once this limit has applied. */
  int workers();

  String describe();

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

  /** The hosts have room for more workers, but not for one as large as this workload's. */
  record Memory(int workers) implements Limit {
    @Override
    public String describe() {
      return "cut to " + workers + ", since another would not fit in memory";
    }
  }

  /** The hosts can't hold all that is asked for. */
  record Capacity(int workers) implements Limit {
    @Override
    public String describe() {
      return "cut to " + workers + " for lack of capacity";
    }
  }
}
