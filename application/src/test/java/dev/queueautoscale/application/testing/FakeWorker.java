package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.ProcessSigns;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** A worker that is only a state. */
public final class FakeWorker implements WorkerProcess {
  private final FakeLauncher host;
  private final Workload workload;
  private final String generation;
  private final long pid;
  private final Clock clock;
  private final Instant startedAt;
  private final List<String> output = new ArrayList<>();
  public Optional<Resources> usage = Optional.empty();
  public ProcessSigns signs = ProcessSigns.NONE;

  /** Otherwise the stop signal ends it at once. */
  public boolean handlesSignal = true;

  public boolean awaitsSafeMoment;

  private WorkerState state = new WorkerState.Running();
  private Instant stopAt = Instant.MAX;
  private Instant busyUntil = Instant.MIN;

  FakeWorker(FakeLauncher host, Workload workload, String generation, long pid, Clock clock) {
    this.generation = generation;
    this.host = host;
    this.workload = workload;
    this.pid = pid;
    this.clock = clock;
    this.startedAt = clock.now();
  }

  /** It will not exit on request before then. */
  public void workUntil(Instant end) {
    busyUntil = end;
  }

  public Instant busyUntil() {
    return busyUntil;
  }

  public void exit(int code) {
    state = new WorkerState.Gone(OptionalInt.of(code), state instanceof WorkerState.Draining);
  }

  public void print(String line) {
    output.add(line);
  }

  public boolean alive() {
    return !(state instanceof WorkerState.Gone);
  }

  public boolean running() {
    return state instanceof WorkerState.Running;
  }

  void live() {
    if (!clock.now().isBefore(stopAt)) {
      askToStop();
    }
    if (state instanceof WorkerState.Draining draining
        && !clock.now().isBefore(busyUntil)
        && !clock.now().isBefore(draining.since().plus(host.drainTime))) {
      exit(0);
    }
  }

  @Override
  public long pid() {
    return pid;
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
  public Optional<Duration> shutdownTimeout() {
    return workload.settings().workers().timeouts().shutdown();
  }

  @Override
  public WorkerState state() {
    return state;
  }

  @Override
  public Optional<Resources> usage() {
    return usage;
  }

  @Override
  public ProcessSigns signs() {
    return signs;
  }

  @Override
  public OptionalInt slot() {
    return OptionalInt.of(workload.command().slot());
  }

  /** Its one connection has its pid as the port. */
  @Override
  public Set<Integer> ports() {
    return Set.of((int) pid);
  }

  @Override
  public String generation() {
    return generation;
  }

  @Override
  public List<String> newOutput() {
    List<String> lines = List.copyOf(output);
    output.clear();
    return lines;
  }

  @Override
  public void askToStop() {
    if (running()) {
      state = new WorkerState.Draining(clock.now(), true);
      host.stops++;
      if (!handlesSignal) {
        exit(143);
      }
    }
  }

  @Override
  public boolean awaitsSafeMoment() {
    return awaitsSafeMoment;
  }

  @Override
  public void stopAt(Instant deadline) {
    stopAt = deadline;
  }

  @Override
  public void kill() {
    exit(137);
  }

  @Override
  public void forget() {
    host.workers.remove(this);
  }
}
