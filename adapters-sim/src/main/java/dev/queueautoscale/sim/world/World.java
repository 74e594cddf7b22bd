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
  private final PriorityQueue<Double> jobEnds = new PriorityQueue<>();
  private final List<SimWorker> running = new ArrayList<>();
  private double now;
  private long starts;
  private int peak;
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
  }

  @Override
  public Instant now() {
    return trace.start().plus(Seconds.duration(now));
  }

  public double seconds() {
    return now;
  }

  /** Plays out what the workers do meanwhile. */
  @Override
  public void sleep(Duration duration) {
    long seen = arrivals.passed();
    now += Seconds.of(duration);
    while (!slots.isEmpty() && slots.element().looksAt() < now && pickups.arrival() < now) {
      Slot slot = slots.remove();
      if (!slot.worker().stopping()) {
        slots.add(
            model.sleep().isZero() || slot.looksAt() >= pickups.arrival()
                ? pickUp(slot, seen)
                : napped(slot));
      }
    }
    while (arrivals.arrival() < now) {
      arrivals.advance();
    }
    while (!jobEnds.isEmpty() && jobEnds.element() <= now) {
      jobEnds.remove();
      completed++;
    }
  }

  private Slot napped(Slot slot) {
    double nap = Seconds.of(model.sleep());
    return new Slot(
        slot.worker(),
        slot.looksAt() + nap * (Math.floor((pickups.arrival() - slot.looksAt()) / nap) + 1));
  }

  private Slot pickUp(Slot slot, long seen) {
    double start = Math.max(slot.looksAt(), pickups.arrival());
    double end = start + pickups.duration();
    waited += start - pickups.arrival();
    late += start - pickups.arrival() > sla ? 1 : 0;
    seenDepartures += pickups.passed() < seen ? 1 : 0;
    pickups.advance();
    jobEnds.add(end);
    slot.worker().busyUntil = Math.max(slot.worker().busyUntil, end);
    return new Slot(slot.worker(), end);
  }

  public SimWorker start() {
    return start(Seconds.of(model.boot()));
  }

  /** Adds workers that were running before the trace began. */
  public void inherit(int workers) {
    IntStream.range(0, workers).forEach(i -> start(0));
  }

  private SimWorker start(double bootSeconds) {
    SimWorker worker = new SimWorker(++starts, now);
    running.add(worker);
    peak = Math.max(peak, running.size());
    IntStream.range(0, model.concurrency())
        .forEach(i -> slots.add(new Slot(worker, now + bootSeconds)));
    return worker;
  }

  public void stop(SimWorker worker) {
    if (!worker.stopping()) {
      running.remove(running.lastIndexOf(worker));
      worker.stoppedAt = now;
      paidSeconds += worker.goneAt() - worker.startedAt;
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

  public long arrived() {
    return arrivals.passed();
  }

  public long backlog() {
    return arrivals.passed() - pickups.passed();
  }

  public int inFlight() {
    return jobEnds.size();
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
    return (pickups.passed() == trace.jobs() && jobEnds.isEmpty())
        || now >= trace.lastArrival() + GIVE_UP_SECONDS;
  }

  /** Stops every worker, and adds up. */
  public Score finish() {
    resize(0);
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
