package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How one framework's workers behave, wherever their jobs are stored. */
public interface WorkerType {
  /** Any program that runs one job at a time, and finishes it on SIGTERM. */
  WorkerType PLAIN = new WorkerType() {};

  /** Whether whatever looks like one of its queues surely is one, and so may be scaled unlisted. */
  default boolean isFramework() {
    return false;
  }

  /** Jobs that one worker runs at once. Where the app doesn't say, 1 errs towards more workers. */
  default int concurrency(WorkerApp app) {
    return 1;
  }

  /** How long an idle worker sleeps between polls; zero if it blocks on the queue. */
  default Duration sleep(Flags command) {
    return Duration.ZERO;
  }

  /** Whether each worker also enqueues periodic jobs, so that its pool must never be empty. */
  default boolean schedulesJobs(Flags command) {
    return false;
  }

  /**
   * The only queues that a worker takes from, where its command or its app's files say; else none.
   */
  default List<String> queuesNamed(WorkerApp app) {
    return List.of();
  }

  /** Puts a pool's queues into a command, in the way that these workers take several. */
  default List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.separate(command, queues);
  }

  default StopPlan stopPlan() {
    return StopPlan.TERM;
  }

  /**
   * How long a worker lets its jobs run after one bare SIGTERM, which is all that a platform sends;
   * absent for no limit.
   */
  default Optional<Duration> ownGrace() {
    StopPlan plan = stopPlan();
    boolean atOnce = plan.mayLackHandler() || plan.quiet().isPresent();
    return plan.grace().or(() -> Optional.of(Duration.ZERO).filter(any -> atOnce));
  }

  /**
   * The signals on which these workers finish their jobs, of those that {@code stop_signal} can
   * name.
   */
  default Set<Signal> stopSignals() {
    return Set.of(Signal.values());
  }

  default JobSigns jobSigns() {
    return JobSigns.NONE;
  }

  /** Those with which a worker ends by design, and has not crashed. */
  default Set<Integer> plannedExitCodes() {
    return Set.of(0);
  }

  /** Names whatever in a command works against scaling. */
  default void check(CommandCheck check) {}

  /** The command that {@code init} writes for an app in that directory, unless it is given one. */
  default List<String> usualCommand(Path directory) {
    return List.of("./worker", Placeholder.QUEUE);
  }

  /** The queue that {@code init} lists if it finds none. */
  default String usualQueue() {
    return "default";
  }

  /** The name under which its sources read all queues as one, for a worker that is given none. */
  default Optional<String> allQueues() {
    return Optional.empty();
  }

  /** The variable in which {@code init} must tell the workers the store's URL. */
  default Optional<String> urlVariable() {
    return Optional.empty();
  }
}
