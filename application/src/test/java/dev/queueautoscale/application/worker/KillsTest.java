package dev.queueautoscale.application.worker;

import static dev.queueautoscale.application.worker.WorkerScene.MARKING;
import static dev.queueautoscale.application.worker.WorkerScene.REGISTERING;
import static dev.queueautoscale.application.worker.WorkerScene.status;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.KillOrder;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.domain.settings.Timeouts;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KillsTest {
  private static List<Event.WorkerKilled.Cause> kills(WorkerScene scene) {
    return scene.host.log.of(Event.WorkerKilled.class).stream()
        .map(Event.WorkerKilled::cause)
        .toList();
  }

  private static WorkerScene neverStopping(Conduct conduct) {
    WorkerScene scene = new WorkerScene(conduct, 1, 1);
    scene.run(5);
    scene.worker(1).workUntil(Instant.MAX);
    return scene;
  }

  @Test
  void aJobOutlastsAnyStopButAnHourOfTheManagersOwnShutdown() {
    WorkerScene scene = neverStopping(Conduct.PLAIN);
    scene.inFlight = OptionalLong.of(1);
    scene.order(Controls::pausingAll);
    scene.run(10_000);
    assertThat(scene.troubles()).containsExactly(Trouble.Kind.SLOW);
    assertThat(scene.alerts()).containsExactly(Alert.Kind.STUCK_WORKER);

    scene.host.shutDown();
    scene.run(3590);
    assertThat(kills(scene)).isEmpty();
    scene.run(20);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.SHUTDOWN_TIMEOUT);
  }

  @Test
  void aWorkerWithNoJobThatIgnoresItsStopIsKilledAfterAGrace() {
    WorkerScene scene = neverStopping(Conduct.PLAIN);
    scene.inFlight = OptionalLong.of(0);
    scene.order(Controls::pausingAll);
    scene.run(55);
    assertThat(kills(scene)).isEmpty();
    scene.run(10);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.IGNORED_STOP);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJobThatItsQueueDoesNotCountIsNotKilled(boolean marked) {
    WorkerScene scene = neverStopping(marked ? MARKING : Conduct.PLAIN);
    scene.inFlight = OptionalLong.of(0);
    scene.departed++;
    scene.worker(1).print("start");
    scene.run(2);
    scene.order(Controls::pausingAll);
    scene.run(600);
    assertThat(kills(scene)).isEmpty();
  }

  @Test
  void maxJobSecondsEndsOnlyAJobThatIsThatOld() {
    WorkerScene scene =
        new WorkerScene(
            MARKING, 1, 1, 1, new Timeouts(Optional.empty(), Optional.of(ofSeconds(20))));
    scene.run(5);
    for (int job = 0; job < 5; job++) {
      scene.worker(1).print("start");
      scene.run(15);
      scene.worker(1).print("end");
    }
    assertThat(kills(scene)).isEmpty();
    scene.worker(1).print("start");
    scene.run(25);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.MAX_JOB_SECONDS);
    assertThat(scene.running()).containsExactly(2L);
  }

  @Test
  void aWorkerWithThreadsFinishesItsOtherJobsFirst() {
    WorkerScene scene =
        new WorkerScene(
            REGISTERING, 1, 2, 5, new Timeouts(Optional.empty(), Optional.of(ofSeconds(20))));
    scene.run(5);
    scene.worker(1).workUntil(Instant.MAX);
    scene.storeSays(status(1, true).withJobs(Optional.empty(), 7));
    scene.run(50);
    assertThat(scene.running()).containsExactly(2L);
    assertThat(kills(scene)).isEmpty();
    scene.run(10);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.MAX_JOB_SECONDS);
  }

  /** A single-threaded worker whose heartbeats date its job, under a limit of 60 s. */
  private static WorkerScene inAJobOfAMinuteAtMost() {
    WorkerScene scene =
        new WorkerScene(
            REGISTERING, 1, 2, 1, new Timeouts(Optional.empty(), Optional.of(ofSeconds(60))));
    scene.run(5);
    scene.worker(1).workUntil(Instant.MAX);
    beat(scene, 0);
    return scene;
  }

  private static void beat(WorkerScene scene, int jobAgeSeconds) {
    Instant began = scene.cluster.clock.now().minusSeconds(jobAgeSeconds);
    scene.storeSays(status(1, true).withJobs(Optional.of(began), 0));
  }

  @Test
  void aJobThatEndsInTimeCountsAsSuchThoughItsHeartbeatComesLate() {
    WorkerScene scene = inAJobOfAMinuteAtMost();
    scene.run(10);
    for (int job = 0; job < 5; job++) {
      scene.run(59);
      beat(scene, 10);
    }

    assertThat(kills(scene)).isEmpty();
    assertThat(scene.running()).containsExactly(1L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJobThatOnlyHeartbeatsShowIsKilledOnceItCannotBeTheNext(boolean hung) {
    WorkerScene scene = inAJobOfAMinuteAtMost();
    scene.run(84);
    assertThat(scene.running()).containsExactly(2L);
    if (!hung) {
      beat(scene, 10);
    }
    scene.run(15);

    assertThat(kills(scene)).hasSize(hung ? 1 : 0);
  }

  @Test
  void aDrainingWorkersJobsAreTimedFromWhenItStopsTakingThem() {
    WorkerScene scene = inAJobOfAMinuteAtMost();
    scene.storeSays();
    scene.worker(1).awaitsSafeMoment = true;
    scene.order(Controls::pausingAll);
    scene.run(300);
    scene.worker(1).awaitsSafeMoment = false;
    scene.run(55);
    assertThat(kills(scene)).isEmpty();

    scene.run(10);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.MAX_JOB_SECONDS);
  }

  @Test
  void anOrderKillsOnlyTheProcessThatItNamesAndOnlyUntilItExpires() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 3, 3);
    scene.run(5);
    Instant now = scene.cluster.clock.now();
    List<String> ids = scene.reports().stream().map(WorkerReport::identity).toList();
    scene.order(
        controls ->
            controls
                .killing(new KillOrder("a", ids.get(0), now.plusSeconds(30)))
                .killing(new KillOrder("a", ids.get(1), now))
                .killing(new KillOrder("b", ids.get(2), now.plusSeconds(30)))
                .killing(new KillOrder("a", "3@0", now.plusSeconds(30))));
    scene.run(5);

    assertThat(scene.running()).containsExactly(2L, 3L, 4L);
    assertThat(kills(scene)).containsExactly(Event.WorkerKilled.Cause.ORDERED);
  }
}
