package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * The running counts of a workload. A group's are the sum of its members', each a line of its own.
 */
public final class WorkloadTally {
  /** In place of a member's name. */
  public static final String WHOLE = "";

  private final List<String> queues;
  private final Tally whole;
  private final List<Tally> members;

  /**
   * Carries on from what the last leader left.
   *
   * @param queues the members of a group; none for a plain queue
   * @param published by a member's name, or {@link #WHOLE}
   */
  public WorkloadTally(
      List<String> queues,
      Function<String, Optional<Tally.Published>> published,
      List<Handover> stored,
      Instant now) {
    Function<String, Tally> resume =
        queue ->
            Tally.after(
                published.apply(queue),
                stored.stream().filter(handover -> handover.queue().equals(queue)).findFirst(),
                now);
    this.queues = List.copyOf(queues);
    this.whole = resume.apply(WHOLE);
    this.members = queues.stream().map(resume).toList();
  }

  public List<String> queues() {
    return queues;
  }

  public Tally whole() {
    return whole;
  }

  /** In the order of {@link #queues}. */
  public List<Tally> members() {
    return members;
  }

  /** Takes in a reading of the workload, and for a group one of each member. */
  public void read(
      QueueReading all, List<QueueReading> each, Instant now, Duration sla, long slots) {
    Counts own = whole.read(all, now, sla, slots);
    if (members.isEmpty()) {
      whole.add(own, now);
      return;
    }
    // A source that can't tell which queue a job left has its outcomes from the shared workers.
    boolean pooled = all.counters().departed().isEmpty() && all.counters().completed().isPresent();
    List<Counts> steps = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Counts step =
          members.get(i).read(pooled ? withoutOutcomes(each.get(i)) : each.get(i), now, sla, slots);
      members.get(i).add(step, now);
      steps.add(step);
    }
    Counts sum = steps.stream().reduce(Counts::beside).orElseThrow();
    whole.add(pooled ? sum.withOutcomesOf(own) : sum, now);
  }

  private static QueueReading withoutOutcomes(QueueReading reading) {
    OptionalLong unknown = OptionalLong.empty();
    return reading.with(new Counters(reading.counters().inFlight(), unknown, unknown, unknown));
  }

  /** A tick brought no reading, because the source is {@code blind} or only slow. */
  public void missed(Instant now, boolean blind) {
    whole.missed(now, blind);
    members.forEach(member -> member.missed(now, blind));
  }

  public Optional<Long> overdue(Duration sla) {
    return members.isEmpty()
        ? whole.overdue(sla)
        : members.stream().flatMap(member -> member.overdue(sla).stream()).reduce(Long::sum);
  }

  public Optional<Long> overdue(int member, Duration sla) {
    return members.get(member).overdue(sla);
  }

  public List<Handover> handovers() {
    List<Handover> all = new ArrayList<>(List.of(whole.handover(WHOLE)));
    for (int i = 0; i < members.size(); i++) {
      all.add(members.get(i).handover(queues.get(i)));
    }
    return all;
  }
}
