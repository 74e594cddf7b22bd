package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One workload's remote fleet, as its leader knows and moves it. */
final class RemotePool {
  /** A wait that is shorter is an ordinary part of scaling down. */
  private static final Duration WORTH_A_NOTICE = ofSeconds(30);

  /** After this long, a fleet that is still not as it should be is read no more than others. */
  private static final Duration WATCHED_CLOSELY = ofMinutes(2);

  private final RemoteFleet fleet;
  private final FleetWriter writer = new FleetWriter();
  private final JobWatch jobs = new JobWatch();
  private final BootTimer boots = new BootTimer();
  private final Shortfall shortfall = new Shortfall();
  private final AssumedFollower follower = new AssumedFollower();

  private @Nullable FleetState state;
  private Optional<String> unreadable = Optional.empty();
  private Optional<Change> due = Optional.empty();
  private Optional<Instant> keptSince = Optional.empty();
  private Optional<Instant> surplusSince = Optional.empty();
  private String why = "";
  private String advice = "";
  private Instant freshUntil = Instant.MIN;
  private Instant movedAt = Instant.MIN;
  private Instant lastTick = Instant.MIN;
  private boolean wanting;
  private boolean storeNamesMembers;
  private int planned;

  /** Whether an earlier leader's advice, or this one's, is in {@link #planned}. */
  private boolean adviceStands;

  RemotePool(RemoteFleet fleet, OptionalInt lastAdvice) {
    this.fleet = fleet;
    this.planned = lastAdvice.orElse(0);
    this.adviceStands = lastAdvice.isPresent();
  }

  RemoteFleet fleet() {
    return fleet;
  }

  boolean inUse() {
    return planned > 0;
  }

  boolean writing() {
    return writer.busy();
  }

  List<Member> members() {
    return state == null ? List.of() : state.members();
  }

  /** Whether to read it as often as its platform allows. */
  boolean changing(Instant now) {
    if (state == null || unreadable.isPresent()) {
      return unreadable.isEmpty();
    }
    boolean settled =
        state.started() == planned
            && state.ready().orElse(planned) == planned
            && state.draining() == 0;
    return wanting || (!settled && now.isBefore(movedAt.plus(WATCHED_CLOSELY)));
  }

  void collectWrite(Instant now) {
    fleet.platform().ifPresent(platform -> writer.collect(platform.lag(), now));
  }

  void accept(FleetState read, Instant begunAt, Instant now) {
    if (state == null) {
      planned = read.size();
    }
    state = read;
    shortfall.see(read, now);
    unreadable = Optional.empty();
    if (!fleet.advised() && writer.saw(read.size(), begunAt, now)) {
      freshUntil = now.plus(fleet.platform().orElseThrow().pace()).plusMillis(500);
    }
  }

  /** Nothing is written until the next reading has come. */
  void awaitReading() {
    freshUntil = Instant.MIN;
  }

  void unreadable(String cause) {
    unreadable = Optional.of(cause);
  }

  FleetView see(Optional<ReadResult.Seen> queue, int concurrency, Instant wallTime, Instant now) {
    if (fleet.platform().isEmpty() && (adviceStands || queue.isPresent())) {
      int workers = follower.workers(planned, now);
      state = FleetState.counted(workers, OptionalInt.empty(), 0);
    }
    FleetState seen = state == null ? FleetState.counted(0, OptionalInt.empty(), 0) : state;
    long slots = (long) (seen.started() + seen.draining()) * concurrency;
    jobs.see(queue.map(read -> read.given(slots)), seen.members(), wallTime, now);

    OptionalInt confirmed = confirmed(seen, now);
    int ready = confirmed.orElse(seen.ready().orElse(seen.started()));
    List<Duration> timed = state == null ? List.of() : boots.see(planned, ready, lastTick, now);
    lastTick = now;
    boolean timesBoots = fleet.advised() || seen.ready().isPresent();
    return new FleetView(
        counts(seen, ready, confirmed.isPresent(), concurrency),
        seen.started(),
        seen.draining(),
        state != null,
        state == null && unreadable.isEmpty(),
        timesBoots ? timed : List.of(),
        troubles(seen, now),
        keptSince
            .filter(since -> now.isAfter(since.plus(WORTH_A_NOTICE)))
            .map(any -> List.of(advice))
            .orElse(List.of()));
  }

  /**
   * A platform's "ready" may only mean that the process has started, so the store's word is better.
   */
  private OptionalInt confirmed(FleetState seen, Instant now) {
    Set<String> listed = jobs.hosts(false);
    int known =
        (int) seen.members().stream().filter(member -> listed.contains(member.name())).count();
    storeNamesMembers =
        storeNamesMembers || seen.members().stream().map(Member::name).anyMatch(jobs::registers);
    return storeNamesMembers && (known > 0 || now.isBefore(movedAt.plus(WATCHED_CLOSELY)))
        ? OptionalInt.of(known)
        : OptionalInt.empty();
  }

  private WorkerCounts counts(FleetState seen, int ready, boolean confirmed, int concurrency) {
    Set<String> busyHosts = jobs.hosts(true);
    int busy =
        (int)
            Math.min(
                planned,
                seen.members().stream().map(Member::name).filter(busyHosts::contains).count());
    int booting = Math.max(0, planned - Math.max(ready, busy));
    // Sizing keeps a worker for each that is busy, but here the graces decide whether one may go.
    int filled = (busy + concurrency - 1) / concurrency;
    return new WorkerCounts(
        planned,
        seen.draining() + Math.max(0, seen.started() - planned),
        0,
        booting > 0 || confirmed || fleet.advised() ? OptionalInt.of(booting) : OptionalInt.empty(),
        filled > 0 ? OptionalInt.of(filled) : OptionalInt.empty());
  }

  private List<Trouble> troubles(FleetState seen, Instant now) {
    List<Trouble> troubles = new ArrayList<>();
    unreadable.ifPresent(
        cause -> troubles.add(trouble("can't be read, so it keeps its size: " + cause)));
    writer
        .failure()
        .ifPresent(
            cause -> troubles.add(trouble("can't be changed, so it keeps its size: " + cause)));
    if (writer.yields(now)) {
      troubles.add(
          trouble(
              "keeps getting a size that we did not set, so it is left alone for %s after each. Remove the other autoscaler, or the count in its manifest, or use fleet: advise"
                  .formatted(Seconds.text(FleetWriter.YIELDS_FOR))));
    }
    obstacle(seen, now).ifPresent(troubles::add);
    return troubles;
  }

  private Optional<Trouble> obstacle(FleetState seen, Instant now) {
    return seen.obstacle().isEmpty() && shortfall.lasts(now)
        ? Optional.of(
            trouble(
                "is not given the workers that were asked for, so it does not grow; look for a quota or an admission rule in its events"))
        : seen.obstacle();
  }

  private Trouble trouble(String text) {
    return Trouble.ofFleet(fleet.title() + " " + text + ".");
  }

  /** Finds the next change, and returns what keeps the fleet from the target, if anything. */
  Optional<Limit> steer(Wish wish, Instant now) {
    surplusSince =
        wish.target() < writer.size() ? surplusSince.or(() -> Optional.of(now)) : Optional.empty();
    Step step = step(wish, now);
    due = step.change();
    why = step.why();
    wanting = !fleet.advised() && !writer.yields(now) && wish.target() != writer.size();
    if (!wanting) {
      writer.nothingToChange();
    }
    boolean kept = wanting && due.isEmpty() && why.equals(ScaleDown.MAY_HAVE_A_JOB);
    keptSince = kept ? keptSince.or(() -> Optional.of(now)) : Optional.empty();
    // A change that keeps failing is tried again without being announced each time.
    Step shown =
        writer.failure().isPresent()
            ? Step.hold(writer.size(), "its fleet can't be changed")
            : step;
    return shown.size() == wish.target()
        ? Optional.empty()
        : Optional.of(new Limit.Fleet(shown.size(), shown.why()));
  }

  private Step step(Wish wish, Instant now) {
    if (state == null || unreadable.isPresent()) {
      return Step.hold(
          planned,
          unreadable.isPresent() ? "its fleet can't be read" : "its size is not known yet");
    }
    if (fleet.advised()) {
      return Step.hold(wish.target(), "");
    }
    int size = writer.size();
    if (wish.target() == size) {
      return Step.hold(size, "");
    }
    if (writer.yields(now)) {
      return Step.hold(size, "someone else keeps setting its size");
    }
    if (writer.busy() || now.isAfter(freshUntil)) {
      return Step.hold(size, keptSince.isPresent() ? why : "its fleet has yet to be read again");
    }
    if (wish.target() > size) {
      return obstacle(state, now).isPresent()
          ? Step.hold(size, "the workers that were asked for can't start")
          : grow(state, size, wish);
    }
    Duration waited = Duration.between(surplusSince.orElse(now), now);
    ScaleDown down = new ScaleDown(fleet, state, jobs, wish, waited, now);
    advice = down.advice();
    return down.from(size);
  }

  private static Step grow(FleetState state, int size, Wish wish) {
    int places = wish.bounds().max() - state.draining();
    // Workers beyond the size are about to drain, or are a rollout's.
    int most = places - Math.max(0, state.started() - size);
    if (state.rollout().isPresent()) {
      most = Math.min(most, state.rollout().get().sizeWithin(places));
    }
    return Step.resize(
        size,
        Math.max(size, Math.min(wish.target(), most)),
        (state.rollout().isPresent() ? "a rollout takes" : "draining workers take")
            + " the rest of workers.max");
  }

  /** The target has been published under the lease, so the change that it needs may be made. */
  void commit(int target, Executor executor, Instant now) {
    movedAt = target == planned ? movedAt : now;
    planned = target;
    adviceStands = state != null;
    if (due.isPresent()) {
      writer.start(due.get(), fleet, executor, now);
      awaitReading();
      due = Optional.empty();
    }
  }
}
