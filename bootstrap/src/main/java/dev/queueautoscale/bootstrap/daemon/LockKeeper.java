package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.HostLock.LockHeldException;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** Puts the host lock back when the state directory is deleted under a running manager. */
final class LockKeeper implements Runnable {
  /**
   * Another command's look at the lock holds it for a moment; only a manager holds it this long.
   */
  private static final int MOST_REFUSALS = 12;

  private final HostLock lock;
  private final Clock clock;
  private final ConsoleLog log;
  private volatile Instant restoredAt = Instant.MIN;
  private final AtomicInteger refusals = new AtomicInteger();

  @Inject
  LockKeeper(HostLock lock, Clock clock, ConsoleLog log) {
    this.clock = clock;
    this.lock = lock;
    this.log = log;
  }

  @Override
  public void run() {
    try {
      if (!lost() && lock.restore()) {
        refusals.set(0);
        restoredAt = clock.now();
        log.error("files of the state directory were deleted or spoilt; putting them back");
      }
    } catch (LockHeldException e) {
      if (refusals.incrementAndGet() == MOST_REFUSALS) {
        log.error(e.getMessage() + "; stopping this one");
      }
    } catch (IOException e) {
      // The directory is still being deleted, or can't be written; the next call tries again.
    }
  }

  /** Whether another manager runs in this one's place, knowing nothing of its workers. */
  boolean lost() {
    return refusals.get() >= MOST_REFUSALS;
  }

  /** After a loss, a tick or two must first put the controls and the workers' records back. */
  boolean handoverRequested() {
    return lock.handoverRequested()
        && clock.now().isAfter(restoredAt.plus(ControlLoop.TICK.multipliedBy(2)));
  }
}
