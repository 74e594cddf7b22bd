package dev.queueautoscale.domain.checkpoint;

import dev.queueautoscale.domain.checkpoint.Checkpoint.BacklogAt;
import dev.queueautoscale.domain.checkpoint.Checkpoint.BootTime;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Cycle;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Deadline;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Hybrid;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Load;
import dev.queueautoscale.domain.checkpoint.Checkpoint.LoadAt;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Need;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Pool;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Started;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Throughput;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Waiting;
import dev.queueautoscale.domain.checkpoint.Checkpoint.Work;
import dev.queueautoscale.domain.count.Handover;
import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.deadline.Intake;
import dev.queueautoscale.domain.deadline.Masking;
import dev.queueautoscale.domain.deadline.PeakHold;
import dev.queueautoscale.domain.deadline.RateHistory;
import dev.queueautoscale.domain.deadline.Regret;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Boots;
import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.flow.Flow;
import dev.queueautoscale.domain.flow.Inferred;
import dev.queueautoscale.domain.flow.JobTime;
import dev.queueautoscale.domain.flow.Lag;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.PickupTimes;
import dev.queueautoscale.domain.flow.RecentFlow;
import dev.queueautoscale.domain.flow.SpawnLatency;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.flow.Unowned;
import dev.queueautoscale.domain.flow.WorkTotals;
import dev.queueautoscale.domain.forecast.BacklogWindow;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import dev.queueautoscale.domain.hybrid.LastChange;
import dev.queueautoscale.domain.prewarm.Prewarming;
import dev.queueautoscale.domain.prewarm.Rhythm;
import dev.queueautoscale.domain.prewarm.Trust;
import dev.queueautoscale.domain.saturation.HeldBack;
import dev.queueautoscale.domain.saturation.Level;
import dev.queueautoscale.domain.saturation.Search;
import dev.queueautoscale.domain.saturation.UsefulLimit;
import dev.queueautoscale.domain.share.Surges;
import dev.queueautoscale.domain.sizing.SizingState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** Converts between sizing's state and what is stored of it. */
public final class Checkpoints {
  private Checkpoints() {}

  public static Checkpoint of(SizingState state) {
    return of(state, List.of());
  }

  public static Checkpoint of(SizingState state, List<Handover> counting) {
    Measurements measured = state.measured();
    Boots boots = measured.boots();
    SpawnLatency spawn = measured.spawn();
    JobTime job = measured.jobTime();
    return new Checkpoint(
        Checkpoint.VERSION,
        measured.at(),
        state.sla(),
        measured.latest(),
        each(measured.waiting().cohorts(), c -> new Waiting(c.first(), c.last(), c.jobs())),
        measured.unowned().jobs(),
        new Pool(
            boots.workers(),
            each(boots.batches(), b -> new Started(b.startedAt(), b.workers())),
            boots.coldSince()),
        new BootTime(spawn.average(), spawn.shortest(), spawn.samples()),
        new Work(job.timed().workSeconds(), job.timed().jobs()),
        new Work(job.inferred().workSeconds(), job.inferred().jobs()),
        each(measured.recent().steps(), Checkpoints::of),
        state.deadline().map(Checkpoints::of),
        state.hybrid().map(Checkpoints::of),
        state.limit().search().flatMap(Checkpoints::of),
        each(state.surges().peaks(), peak -> new Checkpoint.Surge(peak.at(), peak.workers())),
        counting);
  }

  private static Optional<Checkpoint.Ceiling> of(Search search) {
    List<Checkpoint.Measured> levels =
        each(
            search.curve().levels(),
            l -> new Checkpoint.Measured(l.seconds(), l.slotSeconds(), l.jobs()));
    return search
        .standing()
        .map(limit -> new Checkpoint.Ceiling(limit.workers(), limit.than(), levels));
  }

  private static Throughput of(Flow f) {
    return new Throughput(f.seconds(), f.finished(), f.failed(), f.busySeconds(), f.slotSeconds());
  }

  private static Deadline of(DeadlineMemory memory) {
    List<Need> held =
        new ArrayList<>(
            each(memory.held().peaks(), peak -> new Need(peak.workers(), peak.until())));
    memory
        .regret()
        .until()
        .ifPresent(until -> held.add(new Need(memory.regret().fellTo() + 1, until)));
    return new Deadline(
        of(memory.rates().smoothed()),
        each(memory.rates().points(), point -> new LoadAt(point.at(), of(point.intake()))),
        held,
        memory.queuedAt(),
        memory.activeAt(),
        each(memory.prewarming().rhythms(), Checkpoints::of));
  }

  private static Load of(Intake intake) {
    return new Load(intake.seconds(), intake.busySeconds(), intake.growth());
  }

  private static Cycle of(Rhythm r) {
    double trust = r.trust().share();
    return new Cycle(
        r.binSeconds(), r.bins(), r.openBin(), r.open(), r.period(), r.threshold(), trust);
  }

  private static Hybrid of(HybridMemory memory) {
    return new Hybrid(
        each(memory.window().snapshots(), s -> new BacklogAt(s.at(), s.backlog())),
        memory.lastChange().at(),
        memory.lastChange().up());
  }

  public static SizingState restore(Checkpoint stored) {
    Pool pool = stored.pool();
    BootTime boot = stored.boot();
    Measurements measured =
        new Measurements(
            stored.at(),
            stored.reading(),
            new Cohorts(
                each(stored.waiting(), w -> new Cohorts.Cohort(w.first(), w.last(), w.jobs()))),
            new Boots(
                pool.workers(),
                each(pool.batches(), b -> new Boots.Batch(b.startedAt(), b.workers())),
                OptionalInt.empty(),
                pool.coldSince()),
            Unowned.lasting(stored.strayJobs()),
            new RecentFlow(each(stored.lastMinute(), Checkpoints::restore)),
            JobTime.of(restore(stored.timedJobs()), restore(stored.inferredJobs())),
            PickupTimes.NONE,
            new SpawnLatency(boot.average(), boot.shortest(), boot.samples()),
            Step.NONE,
            Inferred.NONE);
    return new SizingState(
        measured,
        Lag.NONE,
        stored.hybrid().map(Checkpoints::restore),
        stored.deadline().map(Checkpoints::restore),
        HeldBack.NONE,
        stored.usefulLimit().map(limit -> restore(limit, stored.at())).orElse(UsefulLimit.NONE),
        new Surges(each(stored.surges(), surge -> new Surges.Peak(surge.at(), surge.workers()))),
        stored.sla());
  }

  private static UsefulLimit restore(Checkpoint.Ceiling stored, Instant at) {
    List<Level> levels =
        each(stored.levels(), l -> new Level(l.seconds(), l.slotSeconds(), l.jobs()));
    return UsefulLimit.restored(new Limit.Useful(stored.workers(), stored.than()), levels, at);
  }

  private static Flow restore(Throughput t) {
    return new Flow(t.seconds(), t.finished(), t.failed(), t.busySeconds(), t.slotSeconds());
  }

  private static WorkTotals restore(Work work) {
    return new WorkTotals(work.workSeconds(), work.jobs());
  }

  private static DeadlineMemory restore(Deadline stored) {
    List<RateHistory.Point> points =
        each(stored.points(), point -> new RateHistory.Point(point.at(), restore(point.intake())));
    return new DeadlineMemory(
        new RateHistory(restore(stored.smoothed()), Intake.NONE, Intake.NONE, points),
        new PeakHold(each(stored.held(), need -> new PeakHold.Peak(need.workers(), need.until()))),
        Regret.NONE,
        stored.queuedAt(),
        stored.activeAt(),
        stored.cycles().isEmpty()
            ? Prewarming.NONE
            : new Prewarming(each(stored.cycles(), Checkpoints::restore)),
        Masking.NONE);
  }

  private static Intake restore(Load load) {
    return new Intake(load.seconds(), load.busySeconds(), load.growth());
  }

  private static Rhythm restore(Cycle c) {
    Trust trust = new Trust(c.trustedShare(), 0, 0, false, false);
    return new Rhythm(
        c.binSeconds(), c.bins(), c.openBin(), c.open(), c.period(), c.threshold(), trust);
  }

  private static HybridMemory restore(Hybrid stored) {
    return new HybridMemory(
        new BacklogWindow(
            each(stored.backlogs(), b -> new BacklogWindow.Snapshot(b.at(), b.backlog()))),
        new LastChange(stored.changedAt(), stored.changedUp()));
  }

  private static <A, B> List<B> each(List<A> values, Function<A, B> convert) {
    return values.stream().map(convert).toList();
  }
}
