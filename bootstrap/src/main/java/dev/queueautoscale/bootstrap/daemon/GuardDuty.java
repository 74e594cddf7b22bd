package dev.queueautoscale.bootstrap.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.host.session.SessionLauncher;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.HostLock.LockHeldException;
import dev.queueautoscale.host.state.LockHolder;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the guard does once it has woken. */
public final class GuardDuty {
  private static final Duration SWEEP = ofMillis(250);

  private final StateDirectory state;
  private final Clock clock = new SystemClock();

  public GuardDuty(StateDirectory state) {
    this.state = state;
  }

  /** Drains all workers, unless or until a manager takes charge of them. */
  public void drainAll() throws IOException {
    if (HostLock.holder(state).isPresent()) {
      return;
    }
    try (HostLock lock =
            HostLock.acquire(state.create(), LockHolder.guard(clock.now()), false, clock);
        PrintWriter out =
            new PrintWriter(Files.newOutputStream(state.resolve("guard.log")), true, UTF_8);
        ConsoleLog log = new ConsoleLog(out, InstantSource.system(), ConsoleLog.Format.TEXT)) {
      log.note("no manager took over, so the guard is asking the workers to stop");
      // With no config it knows no secrets to mask, so it leaves the workers' output out.
      EventSink events =
          event -> {
            if (!(event instanceof Event.WorkerOutput)) {
              log.accept(event);
            }
          };
      CurrentConfig noWorkloads = new CurrentConfig();
      noWorkloads.set(ManagerConfig.alone("guard", List.of(), Map.of()));
      Fleet fleet =
          new LocalFleet(
              noWorkloads, launcher(), HostProbe.unlimited(), new Faults(events), events);
      fleet.tend(clock.now());
      fleet.shutDown(clock.now());
      while (fleet.report().live() > 0 && !lock.handoverRequested()) {
        fleet.resize(Optional.of(fleet.report().toZero()), Map.of(), clock.now());
        clock.sleep(SWEEP);
        fleet.tend(clock.now());
      }
    } catch (LockHeldException e) {
      // A manager came just in time.
    }
  }

  /** Asks one worker to stop without the lock, which a hung manager still holds. */
  public void stopOne(String name) throws IOException {
    SessionLauncher launcher = launcher();
    Optional<WorkerProcess> worker = launcher.adopt(name);
    worker.ifPresent(WorkerProcess::askToStop);
    while (worker.filter(each -> !(each.state() instanceof WorkerState.Gone)).isPresent()) {
      clock.sleep(SWEEP);
      launcher.refresh();
    }
  }

  private SessionLauncher launcher() throws IOException {
    return new SessionLauncher(state, Sessions.find(), Optional.empty(), clock);
  }
}
