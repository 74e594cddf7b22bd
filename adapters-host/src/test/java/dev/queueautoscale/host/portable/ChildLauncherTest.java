package dev.queueautoscale.host.portable;

import static java.time.Duration.ofMillis;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.contract.WorkerLauncherContract;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.host.time.SystemClock;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;

class ChildLauncherTest extends WorkerLauncherContract {
  private WorkerLauncher launcher;

  @BeforeEach
  void open() {
    launcher = new ChildLauncher(directory, new SystemClock());
  }

  @Override
  protected WorkerLauncher launcher() {
    return launcher;
  }

  @Override
  protected void waitUntil(Callable<Boolean> condition) {
    await().pollInSameThread().pollInterval(ofMillis(20)).until(condition);
  }
}
