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

  /** A leader that found no plan takes no worker away until every host has had time to report. */
  record Settling(int workers) implements Limit {
    @Override
    public String describe() {
      return "held at " + workers + " while the managers report in";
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
