package dev.queueautoscale.application.leader;

/** What an operator can do about late jobs. A test applies each, to show that it helps. */
enum Remedy {
  MEND_WORKER("Mend the worker, which keeps crashing; status shows its last output."),
  END_STUCK_WORKER(
      "Some workers take no jobs; status names them. Kill those that hang. If they are in long jobs, allow more workers."),
  RESUME("Run resume to give it the %s that it needs."),
  RAISE_MAX("Raise %s from %s, or make jobs shorter.%s"),
  RAISE_MAX_UNLESS_CROWDED(
      "Jobs have got slower as the pool grew. If they wait for something that they share, relieve that; if not, raise %s from %s."),
  MEND_JOBS(
      "Most jobs are failing, and any retries add to the load. Mend that before you raise %s from %s."),
  OUTGROW_DRAINING("Raise workers.max from %s, which counts %s until the last job ends."),
  RAISE_CAPS("Raise %s."),
  ADD_ROOM("%s hosts%s with room for %s%s."),
  ADD_MEMORY("Add memory or hosts, or raise limits.max_memory_percent."),
  RAISE_PRIORITY("Or give it a higher priority than %s, which is then cut in its place."),
  LABEL_HOST("Start a manager that has it in its config with QUEUE_AUTOSCALE_LABELS=%s."),
  SAME_CONFIG(
      "Give every host the same config. To keep a queue to some hosts, use requires and QUEUE_AUTOSCALE_LABELS."),
  RELIEVE_SHARED(
      "More workers would not help. Relieve what the jobs share and wait for, such as a database, a lock or a rate limit."),
  LIFT_JOB_LIMIT(
      "More workers would get no job. Raise the concurrency or rate limit that holds jobs back, or see that the workers take from this queue."),
  LOWER_PREFETCH(
      "More workers would get no job. Lower the workers' prefetch, or raise the queue's own limit."),
  QUICKEN_BOOT(
      "A worker takes %s to boot, so one started for a waiting job comes too late. Make the boot faster than %s, or raise workers.min."),
  SHORTEN_SLEEP("Idle workers sleep %s between polls. Make that shorter than %s."),
  RUN_SCHEDULER("The framework has yet to release %s to workers. See that its scheduler runs.");

  private final String text;

  Remedy(String text) {
    this.text = text;
  }

  String with(Object... figures) {
    return text.formatted(figures);
  }
}
