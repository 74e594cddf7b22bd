package dev.queueautoscale.host.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestTest {
  private final Clock clock = new SystemClock();
  private Process worker;
  private Spawner spawner;
  private Rest rest;

  @BeforeEach
  void findAWorkerAtRest(@TempDir Path directory) throws IOException {
    spawner = new Spawner(Sessions.find(), directory);
    worker = new ProcessBuilder("cat").start();
    passAJobOn();
    rest =
        await()
            .until(() -> Rest.awaited(stat(), Proc.scan(), clock), Optional::isPresent)
            .orElseThrow();
  }

  @AfterEach
  void end() {
    worker.destroyForcibly();
    spawner.close();
  }

  @Test
  void aWorkerThatRestsOnIsSuspended() {
    assertThat(rest.suspend(new Signals(spawner), clock)).isTrue();
    await().until(() -> stat().suspended());
  }

  @Test
  void oneThatPassedAJobOnSinceRunsOn() throws IOException {
    passAJobOn();
    assertThat(rest.suspend(new Signals(spawner), clock)).isFalse();
    assertThat(stat().suspended()).isFalse();
  }

  private void passAJobOn() throws IOException {
    worker.getOutputStream().write('j');
    worker.getOutputStream().flush();
    assertThat(worker.getInputStream().read()).isEqualTo('j');
  }

  private ProcessStat stat() {
    return Signals.stat(worker.pid()).orElseThrow();
  }
}
