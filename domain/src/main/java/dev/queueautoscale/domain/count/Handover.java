package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Where the counting of one queue stood, for the next leader to carry on from.
 *
 * @param queue empty for a group as a whole
 */
public record Handover(
    String queue, Instant at, RunningTotal total, List<Arrival> waiting, Optional<Front> front) {
  /** Brought up to a total that was published later, so that no job is counted twice. */
  Handover upTo(RunningTotal later, Instant laterAt) {
    Counts between = later.beyond(total);
    WaitingLine line = new WaitingLine(waiting);
    line.add(new Arrival(Seconds.unix(at), Seconds.unix(laterAt), between.arrived(), false));
    line.take(between.pickups().jobs(), OptionalDouble.empty());
    return new Handover(
        queue,
        laterAt,
        later,
        line.arrivals(),
        front.filter(known -> line.front().filter(known::isOf).isPresent()));
  }
}
