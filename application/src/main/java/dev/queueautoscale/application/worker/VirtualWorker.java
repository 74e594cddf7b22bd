package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A worker that can't be adopted, measured or guarded, as in a dry run, a simulation or the demo.
 * By default it has no process, and never a job.
 */
public class VirtualWorker implements WorkerProcess {
  private final Workload workload;
  private final String generation;
  private final long id;
  private final Clock clock;
  private final Instant startedAt;
  private WorkerState state = new WorkerState.Running();

  public VirtualWorker(Workload workload, String generation, long id, Clock clock) {
    this.generation = generation;
    this.workload = workload;
    this.id = id;
    this.clock = clock;
    this.startedAt = clock.now();
  }

  /** Its workers exist only as counts. */
  public static WorkerLauncher launcher(Clock clock) {
    return (workload, generation) ->
        new VirtualWorker(workload, generation, 0, clock) {
          @Override
          public boolean takesJobs() {
            return false;
          }
        };
  }

  /** Called when it is first asked to stop. */
  protected void stop() {}

  /** Present once it has ended. */
  protected OptionalInt exitCode() {
    return state instanceof WorkerState.Draining ? OptionalInt.of(0) : OptionalInt.empty();
  }

  @Override
  public final long pid() {
    return id;
  }

  @Override
  public final String workload() {
    return workload.name();
  }

  @Override
  public final Instant startedAt() {
    return startedAt;
  }

  @Override
  public final String generation() {
    return generation;
  }

  @Override
  public final Optional<Duration> shutdownTimeout() {
    return workload.settings().workers().timeouts().shutdown();
  }

  @Override
  public final WorkerState state() {
    if (!(state instanceof WorkerState.Gone)) {
      boolean asked = state instanceof WorkerState.Draining;
      exitCode().ifPresent(code -> state = new WorkerState.Gone(OptionalInt.of(code), asked));
    }
    return state;
  }

  @Override
  public final Optional<Resources> usage() {
    return Optional.empty();
  }

  @Override
  public List<String> newOutput() {
    return List.of();
  }

  @Override
  public final void askToStop() {
    if (state instanceof WorkerState.Running) {
      state = new WorkerState.Draining(clock.now(), true);
      stop();
    }
  }

  @Override
  public final void stopAt(Instant deadline) {}

  @Override
  public void kill() {
    state = new WorkerState.Gone(OptionalInt.of(0), true);
  }

  @Override
  public void forget() {}
}
