package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The launcher of a dry run: its workers exist only as counts. */
public final class PretendLauncher implements WorkerLauncher {
  private final Clock clock;

  public PretendLauncher(Clock clock) {
    this.clock = clock;
  }

  @Override
  public WorkerProcess launch(Workload workload) {
    return new Pretended(workload, clock.now());
  }

  @Override
  public List<WorkerProcess> adopt() {
    return List.of();
  }

  @Override
  public void refresh() {}

  @Override
  public void close() {}

  private static final class Pretended implements WorkerProcess {
    private final Workload workload;
    private final Instant startedAt;
    private WorkerState state = new WorkerState.Running();

    Pretended(Workload workload, Instant startedAt) {
      this.workload = workload;
      this.startedAt = startedAt;
    }

    @Override
    public long pid() {
      return 0;
    }

    @Override
    public String workload() {
      return workload.name();
    }

    @Override
    public Instant startedAt() {
      return startedAt;
    }

    @Override
    public Duration shutdownTimeout() {
      return workload.settings().workers().shutdownTimeout();
    }

    @Override
    public WorkerState state() {
      return state;
    }

    @Override
    public Optional<Resources> usage() {
      return Optional.empty();
    }

    @Override
    public List<String> newOutput() {
      return List.of();
    }

    @Override
    public void askToStop() {
      state = new WorkerState.Gone(OptionalInt.of(0), true);
    }

    @Override
    public void stopAt(Instant deadline) {}

    @Override
    public void kill() {
      askToStop();
    }

    @Override
    public void forget() {}
  }
}
