package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.cluster.HeartbeatReply.Refusal;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The store of a single host. It keeps the same promises as a shared one. */
public final class InMemoryCoordinationStore implements CoordinationStore {
  private record Expiring<T>(T value, Instant until) {}

  private record Term(ManagerIdentity holder, Lease lease, long published) {
    boolean accepts(Lease offered, Publication next) {
      return lease.equals(offered) && published < next.sequence();
    }
  }

  private final Clock clock;
  private final Instant founded;
  private final ClusterTiming timing;
  private final CheckpointStore checkpoints;
  private final Map<String, Expiring<Member>> members = new TreeMap<>();
  private final Map<String, Expiring<String>> exclusiveHolders = new HashMap<>();

  /** What will be said of each manager if it is not heard from again. */
  private final Map<String, Expiring<Departure>> lastSeen = new TreeMap<>();

  private @Nullable Expiring<Term> term;
  private @Nullable Expiring<Plan> plan;
  private @Nullable Expiring<ClusterSummary> summary;

  /** With the usual timings, and checkpoints that last as long as the process. */
  public InMemoryCoordinationStore(Clock clock) {
    this(clock, ClusterTiming.DEFAULT, CheckpointStore.inMemory());
  }

  public InMemoryCoordinationStore(Clock clock, ClusterTiming timing, CheckpointStore checkpoints) {
    this.clock = clock;
    this.founded = clock.now();
    this.timing = timing;
    this.checkpoints = checkpoints;
  }

  @Override
  public synchronized HeartbeatReply beat(Heartbeat heartbeat, Lease offered) {
    expire();
    Optional<HeartbeatReply> refusal = refusal(heartbeat);
    if (refusal.isPresent()) {
      return refusal.get();
    }
    ManagerIdentity me = heartbeat.manager().identity();
    Optional<Recommendation> recommendation =
        current(plan).flatMap(standing -> standing.of(me.id()));
    members.put(
        me.id(),
        lasting(new Member(heartbeat, clock.now(), recommendation), timing.heartbeatTtl()));
    see(me, true);

    Optional<Term> held = current(term);
    if (held.isEmpty() || held.get().holder().lockId().equals(me.lockId())) {
      Term mine =
          held.filter(standing -> standing.holder().equals(me)).orElse(new Term(me, offered, -1));
      term = heartbeat.candidate() ? lasting(mine, timing.lease()) : null;
    }
    return new HeartbeatReply.Admitted(
        clock.now(),
        founded,
        List.copyOf(members.keySet()),
        current(term).map(leading -> leading.holder().id()),
        current(term).filter(leading -> leading.holder().equals(me)).map(Term::lease),
        recommendation,
        holdExclusive(me.lockId(), heartbeat.exclusive()));
  }

  private Optional<HeartbeatReply> refusal(Heartbeat heartbeat) {
    ManagerIdentity me = heartbeat.manager().identity();
    Optional<Heartbeat> stored = current(members.get(me.id())).map(Member::heartbeat);
    if (stored.isPresent()) {
      ManagerIdentity known = stored.get().manager().identity();
      if (!known.lockId().equals(me.lockId())) {
        return Optional.of(new HeartbeatReply.Refused(Refusal.ID_TAKEN, me.id()));
      }
      if (known.incarnation() > me.incarnation()
          || (known.incarnation() == me.incarnation()
              && stored.get().sequence() >= heartbeat.sequence())) {
        return Optional.of(new HeartbeatReply.Refused(Refusal.SUPERSEDED, me.id()));
      }
    }
    for (Expiring<Member> member : members.values()) {
      ManagerInfo other = member.value().heartbeat().manager();
      if (!other.id().equals(me.id())
          && other.config().conflictsWith(heartbeat.manager().config())) {
        return Optional.of(new HeartbeatReply.Refused(Refusal.OTHER_STORES, other.id()));
      }
    }
    return Optional.empty();
  }

  private Set<String> holdExclusive(String lockId, Set<String> wanted) {
    exclusiveHolders.values().removeIf(holder -> holder.value().equals(lockId));
    Set<String> held = new HashSet<>();
    for (String workload : wanted) {
      if (exclusiveHolders.putIfAbsent(workload, lasting(lockId, timing.exclusiveHold())) == null) {
        held.add(workload);
      }
    }
    return held;
  }

  @Override
  public synchronized Roster roster() {
    expire();
    return new Roster(
        members.values().stream().map(Expiring::value).toList(),
        lastSeen.values().stream()
            .map(Expiring::value)
            .filter(each -> !members.containsKey(each.managerId()))
            .toList(),
        current(plan));
  }

  private void see(ManagerIdentity manager, boolean lostIfGone) {
    var departure = new Departure(manager.id(), manager.host(), clock.now(), lostIfGone);
    lastSeen.put(manager.id(), lasting(departure, Departure.REMEMBERED));
  }

  @Override
  public Instant now() {
    return clock.now();
  }

  @Override
  public synchronized boolean publish(Lease lease, Publication publication) {
    Expiring<Term> held = term;
    if (held == null || current(held).isEmpty() || !held.value().accepts(lease, publication)) {
      return false;
    }
    term =
        new Expiring<>(
            new Term(held.value().holder(), lease, publication.sequence()), held.until());
    publication.plan().ifPresent(next -> plan = lasting(next, timing.recommendationTtl()));
    summary = lasting(publication.summary(), timing.summaryTtl());
    publication.checkpoints().forEach(checkpoints::save);
    return true;
  }

  @Override
  public synchronized Map<String, Checkpoint> checkpoints(List<String> workloads) {
    Map<String, Checkpoint> found = new HashMap<>();
    workloads.forEach(
        workload ->
            checkpoints.load(workload).ifPresent(checkpoint -> found.put(workload, checkpoint)));
    return found;
  }

  @Override
  public synchronized Optional<ClusterSummary> summary() {
    return current(summary);
  }

  @Override
  public synchronized void leave(ManagerIdentity identity) {
    if (members
        .values()
        .removeIf(member -> member.value().heartbeat().manager().identity().equals(identity))) {
      holdExclusive(identity.lockId(), Set.of());
      see(identity, false);
    }
    if (current(term).filter(held -> held.holder().equals(identity)).isPresent()) {
      term = null;
    }
  }

  @Override
  public void close() {}

  private void expire() {
    members.values().removeIf(member -> current(member).isEmpty());
    exclusiveHolders.values().removeIf(holder -> current(holder).isEmpty());
    lastSeen.values().removeIf(seen -> current(seen).isEmpty());
  }

  private <T> Expiring<T> lasting(T value, Duration ttl) {
    return new Expiring<>(value, clock.now().plus(ttl));
  }

  private <T> Optional<T> current(@Nullable Expiring<T> entry) {
    return Optional.ofNullable(entry)
        .filter(held -> held.until().isAfter(clock.now()))
        .map(Expiring::value);
  }
}
