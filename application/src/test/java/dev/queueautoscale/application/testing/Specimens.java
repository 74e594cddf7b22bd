package dev.queueautoscale.application.testing;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import java.util.List;
import java.util.Optional;

/** Values with every part filled in, as a real run makes them. */
public final class Specimens {
  private Specimens() {}

  public static Checkpoint checkpoint(int seconds) {
    Optional<SizingState> state = Optional.empty();
    Sizer sizer = new Sizer(Profile.BALANCED.settings());
    for (int second = 0; second < seconds; second++) {
      Samples samples = new Samples(List.of(), List.of(), Optional.of(List.of(ofMillis(1234))));
      state =
          sizer
              .size(
                  state,
                  new Observation(
                      TestClock.START.plusMillis(1001L * second),
                      "jobs",
                      WorkerCounts.of(second / 4),
                      Optional.of(QueueReading.of(10 + second, ofMillis(3500))),
                      samples))
              .state();
    }
    return Checkpoints.of(state.orElseThrow());
  }

  /** Two hosts of 10, a flooded queue that wants 45, and an idle one. */
  public static TestCluster overloaded() {
    TestCluster cluster =
        TestCluster.of(Workloads.queue("emails", 0, 45), Workloads.queue("<idle \"q\">", 0, 5));
    cluster.host("a", 10).start();
    cluster.host("b", 10).start();
    cluster.source.flood("emails");
    cluster.run(30);
    return cluster;
  }
}
