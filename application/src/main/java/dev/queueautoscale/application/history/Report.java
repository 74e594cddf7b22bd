package dev.queueautoscale.application.history;

import java.util.List;

/** Every workload's record over a window, the worst verdict first. */
public record Report(Window window, List<Entry> entries) {
  /** The {@code breaches} are the latest of {@code breachCount}, oldest first. */
  public record Entry(WorkloadRecord record, List<Happening> breaches, long breachCount) {}
}
