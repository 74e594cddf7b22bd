package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Plays a trace against sizing that sees only a broker's counts.
 *
 * @param lag seconds by which the counts are late
 * @param allowed the lag that the source allows for
 * @param updatedEvery seconds for which the counts stay the same
 * @param idlePause seconds between polls while the queue has been empty for a minute
 * @param totals whether it keeps a total of deliveries, which is 5 to 10 s old
 */
record CountsOnly(
    Unacknowledged unacknowledged,
    int lag,
    int allowed,
    int updatedEvery,
    int idlePause,
    boolean totals) {
  private record Moment(long backlog, long inFlight, long delivered) {}

  Score play(Setup setup, Trace trace) {
    World world = new World(trace, setup.model(), setup.settings().sla().target());
    Sizer sizer = new Sizer(setup.settings());
    CountedQueue queue = new CountedQueue(unacknowledged);
    List<Moment> past = new ArrayList<>();
    Optional<SizingState> state = Optional.empty();
    Optional<QueueReading> reading = Optional.empty();
    int activeAt = -61;
    int max = setup.settings().workers().max();
    // What the pool costs after the last job counts too.
    for (int second = 0, after = 0; after < 600 && (after == 0 || world.workers() > 0); second++) {
      past.add(new Moment(world.backlog(), world.inFlight(), world.arrived() - world.backlog()));
      Moment shown = past.get(Math.max(0, (second - lag) / updatedEvery * updatedEvery));
      if (second - activeAt <= 60 || second % idlePause == 0) {
        activeAt = shown.backlog + shown.inFlight > 0 ? second : activeAt;
        reading = Optional.of(queue.next(counts(shown), delivered(past), world.now()));
      }
      WorkerCounts workers = new WorkerCounts(world.workers(), world.draining(), 0);
      Sizer.Result result =
          sizer.size(state, new Observation(world.now(), "jobs", workers, reading, Samples.NONE));
      state = result.state();
      world.resize(
          Math.min(result.decision().target(), Math.max(world.workers(), max - world.draining())));
      world.sleep(ofSeconds(1));
      after += world.over() ? 1 : 0;
    }
    return world.finish();
  }

  private CountedQueue.Counts counts(Moment shown) {
    // Workers that hold jobs for later acknowledge the running ones at their start.
    long out = unacknowledged == Unacknowledged.HELD ? 0 : shown.inFlight;
    return new CountedQueue.Counts(
        shown.backlog,
        OptionalLong.of(out),
        0,
        Optional.of(ofSeconds(allowed)).filter(any -> allowed > 0));
  }

  private OptionalLong delivered(List<Moment> past) {
    return totals
        ? OptionalLong.of(past.get(Math.max(0, past.size() / 5 * 5 - 5)).delivered)
        : OptionalLong.empty();
  }
}
