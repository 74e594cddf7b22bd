package dev.queueautoscale.sim.world;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * One first-in, first-out queue and its workers, in virtual time. The backlog is the stretch of the
 * trace between two cursors, so it takes no memory however long it gets.
 */
public final class World implements Clock {
  /** Jobs not picked up this long after the last arrival count as late, and end the run. */
  private static final double GIVE_UP_SECONDS = 3600;

  /** A place for one job at a time, and when it next looks for one. */
  private record Slot(SimWorker worker, double looksAt) {}

  private final Trace trace;
  private final WorkerModel model;
  private final double sla;
  private final Trace.Cursor arrivals;
  private final Trace.Cursor pickups;
  private final PriorityQueue<Slot> slots =
      new PriorityQueue<>(
          Comparator.comparingDouble(Slot::looksAt).thenComparingLong(slot -> slot.worker().id));
  private final RunningJobs jobs;
  private final List<SimWorker> running = new ArrayList<>();
  private double now;
  private long starts;
  private int peak;
  private int draining;
  private long completed;
  private long seenDepartures;
  private long late;
  private double waited;
  private double paidSeconds;

  public World(Trace trace, WorkerModel model, Duration sla) {
    this.trace = trace;
    this.model = model;
    this.sla = Seconds.of(sla);
    this.arrivals = trace.cursor();
    this.pickups = trace.cursor();
    this.jobs = new RunningJobs(model.contention());
  }

  @Override
  public Instant now() {
    return trace.start().plus(Seconds.duration(now));
  }

  public double seconds() {
    return now;
  }

  /**
   * Adds jobs whose times count from now, for a load that is known only as it happens. {@link
   * #over} and {@link #finish} know nothing of them.
   */
  public void append(Trace more) {
    arrivals.append(more, now);
    pickups.append(more, now);
  }

  /** Drops the waiting jobs that are late already, and returns how many have been late in all. */
  public long dropLateJobs() {
    for (; oldestAge() > sla; pickups.advance()) {
      late++;
    }
    return late;
  }

  /** Plays out what the workers do meanwhile. */
  @Override
  public void sleep(Duration duration) {
    long seen = arrivals.passed();
    now += Seconds.of(duration);
    while (nextLook() < now || jobs.nextEnd() <= now) {
      if (jobs.nextEnd() <= nextLook()) {
        endJob();
      } else {
        look(slots.remove(), seen);
      }
    }
    jobs.advanceTo(now);
    while (arrivals.arrival() < now) {
      arrivals.advance();
    }
  }

  /** When a free slot and a job next meet, unless the slot is asleep. */
  private double nextLook() {
    return slots.isEmpty()
        ? Double.POSITIVE_INFINITY
        : Math.max(slots.element().looksAt(), pickups.arrival());
  }

  private void look(Slot slot, long seen) {
    if (slot.worker().stopping) {
      return;
    }
    if (model.sleep().isZero() || slot.looksAt() >= pickups.arrival()) {
      pickUp(slot, seen);
    } else {
      slots.add(napped(slot));
    }
  }

  private Slot napped(Slot slot) {
    double nap = Seconds.of(model.sleep());
    return new Slot(
        slot.worker(),
        slot.looksAt() + nap * (Math.floor((pickups.arrival() - slot.looksAt()) / nap) + 1));
  }

  private void pickUp(Slot slot, long seen) {
    double start = Math.max(slot.looksAt(), pickups.arrival());
    jobs.start(slot.worker(), start, pickups.duration());
    slot.worker().jobs++;
    waited += start - pickups.arrival();
    late += start - pickups.arrival() > sla ? 1 : 0;
    seenDepartures += pickups.passed() < seen ? 1 : 0;
    pickups.advance();
  }

  private void endJob() {
    double at = jobs.nextEnd();
    SimWorker worker = jobs.endNext();
    worker.jobs--;
    completed++;
    slots.add(new Slot(worker, at));
    if (worker.gone()) {
      draining--;
      paidSeconds += at - worker.startedAt;
    }
  }

  public SimWorker start() {
    return start(Seconds.of(model.boot()));
  }

  /** Adds workers that were running before the trace began. */
  public void inherit(int workers) {
    IntStream.range(0, workers).forEach(i -> start(0));
  }

  public SimWorker start(double bootSeconds) {
    SimWorker worker = new SimWorker(++starts, now, now + bootSeconds);
    running.add(worker);
    peak = Math.max(peak, running.size());
    IntStream.range(0, model.concurrency())
        .forEach(i -> slots.add(new Slot(worker, worker.readyAt)));
    return worker;
  }

  public void stop(SimWorker worker) {
    if (worker.stopping) {
      return;
    }
    running.remove(running.lastIndexOf(worker));
    worker.stopping = true;
    if (worker.gone()) {
      paidSeconds += now - worker.startedAt;
    } else {
      draining++;
    }
  }

  /** Starts workers, or stops the newest. */
  public void resize(int workers) {
    while (running.size() < workers) {
      start();
    }
    while (running.size() > workers) {
      stop(running.get(running.size() - 1));
    }
  }

  public int workers() {
    return running.size();
  }

  public int draining() {
    return draining;
  }

  /** The boot times of the workers that became ready in the last {@code seconds}. */
  public List<Duration> boots(double seconds) {
    return running.stream()
        .filter(worker -> worker.readyAt <= now && worker.readyAt > now - seconds)
        .map(worker -> Seconds.duration(worker.readyAt - worker.startedAt))
        .toList();
  }

  public int booting() {
    return (int) running.stream().filter(worker -> worker.readyAt > now).count();
  }

  public long arrived() {
    return arrivals.passed();
  }

  public long backlog() {
    return arrivals.passed() - pickups.passed();
  }

  public int inFlight() {
    return jobs.size();
  }

  public double oldestAge() {
    return backlog() == 0 ? 0 : now - pickups.arrival();
  }

  public QueueReading read(View view) {
    OptionalLong unknown = OptionalLong.empty();
    Counters counters =
        switch (view) {
          case LIST -> new Counters(unknown, OptionalLong.of(seenDepartures), unknown, unknown);
          case OUTSIDE -> Counters.NONE;
          case COUNTERS ->
              new Counters(
                  OptionalLong.of(inFlight()), unknown, OptionalLong.of(completed), unknown);
        };
    double age = view == View.LIST ? Math.max(0, Math.ceil(oldestAge()) - 1) : oldestAge();
    return new QueueReading(backlog(), Optional.of(Age.of(Seconds.duration(age))), false, counters);
  }

  public boolean over() {
    return (pickups.passed() == trace.jobs() && jobs.size() == 0)
        || now >= trace.lastArrival() + GIVE_UP_SECONDS;
  }

  /** Stops every worker, and adds up. */
  public Score finish() {
    resize(0);
    while (jobs.size() > 0) {
      endJob();
    }
    long missed = trace.jobs() - pickups.passed();
    return new Score(
        100.0 * (double) (late + missed) / (double) trace.jobs(),
        paidSeconds * model.concurrency() / trace.workSeconds(),
        (double) starts * 3600 / now,
        waited / (double) Math.max(1, pickups.passed()),
        paidSeconds / 3600,
        peak);
  }
}
