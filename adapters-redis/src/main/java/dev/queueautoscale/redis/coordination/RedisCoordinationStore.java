package dev.queueautoscale.redis.coordination;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The store that the managers of a cluster share. Each step is one Lua script. */
public final class RedisCoordinationStore implements CoordinationStore {
  private static final Script BEAT = script("beat.lua");
  private static final Script ROSTER = script("roster.lua");
  private static final Script PUBLISH = script("publish.lua");
  private static final Script LEAVE = script("leave.lua");
  private static final Script TIME = new Script(RedisCoordinationStore.class, "time.lua");

  /** In the order in which common.lua names them. */
  private static final List<String> KEYS =
      List.of(
          "members",
          "heartbeats",
          "handed",
          "lease",
          "plan",
          "exclusive",
          "summary",
          "founded",
          "seen");

  private static final Duration CHECKPOINT_TTL = Duration.ofDays(7);
  private static final Duration SHARED_FAILURE = ofMillis(500);
  private static final int WORKLOADS_A_SECOND = 2000;
  private static final int LONGEST_KEPT_SECONDS = 5;

  private record Kept(ClusterSummary summary, long until) {}

  /** The part of a heartbeat that the scripts read. */
  record Admission(String lockId, long incarnation, long sequence, Map<String, String> stores) {}

  private final AppSpace space;
  private final ClusterTiming timing;
  private final List<String> keys;
  private @Nullable StoreException summaryFailure;
  private long summaryFailedAt;
  private volatile @Nullable Kept kept;

  public RedisCoordinationStore(RedisEndpoint endpoint, String app, ClusterTiming timing) {
    this.space = new AppSpace(endpoint, app);
    this.timing = timing;
    this.keys = KEYS.stream().map(space::key).toList();
  }

  private static Script script(String name) {
    return new Script(RedisCoordinationStore.class, "types.lua", "common.lua", name);
  }

  @Override
  public HeartbeatReply beat(Heartbeat heartbeat, Lease offered) {
    ManagerIdentity me = heartbeat.manager().identity();
    Map<String, String> stores = heartbeat.manager().config().stores();
    var admission = new Admission(me.lockId(), me.incarnation(), heartbeat.sequence(), stores);
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                me.id(),
                StoredJson.write(admission),
                StoredJson.write(heartbeat),
                heartbeat.candidate() ? 1 : 0,
                offered.token(),
                timing.heartbeatTtl().toMillis(),
                timing.lease().toMillis(),
                timing.exclusiveHold().toMillis(),
                me.host(),
                Departure.REMEMBERED.toMillis()));
    arguments.addAll(heartbeat.exclusive());
    ScriptReply reply = space.run(BEAT, keys, arguments);
    if (!reply.text(0).equals("ADMITTED")) {
      return new HeartbeatReply.Refused(
          HeartbeatReply.Refusal.valueOf(reply.text(0)), reply.text(1));
    }
    return new HeartbeatReply.Admitted(
        Instant.ofEpochMilli(reply.number(1)),
        Instant.ofEpochMilli(reply.number(7)),
        reply.array(2).texts().stream().sorted().toList(),
        reply.optionalText(3),
        reply.optionalText(4).map(Lease::new),
        recommendation(reply, 5),
        Set.copyOf(reply.array(6).texts()));
  }

  @Override
  public Roster roster() {
    ScriptReply reply = space.run(ROSTER, keys, List.of());
    List<Member> members = new ArrayList<>();
    for (ScriptReply member : reply.array(0).arrays()) {
      Instant seenAt = Instant.ofEpochMilli(member.number(1));
      members.add(
          new Member(
              Records.read(member.text(0), Heartbeat.class), seenAt, recommendation(member, 2)));
    }
    members.sort(Comparator.comparing(Member::id));
    List<Departure> departures =
        reply.array(2).arrays().stream()
            .map(
                gone ->
                    new Departure(
                        gone.text(0),
                        gone.text(1),
                        Instant.ofEpochMilli(gone.number(2)),
                        gone.number(3) == 1))
            .sorted(Comparator.comparing(Departure::managerId))
            .toList();
    List<String> fields = reply.array(1).texts();
    Map<String, Recommendation> plan = new HashMap<>();
    for (int i = 0; i < fields.size(); i += 2) {
      Optional<Recommendation> given = Records.readIfWhole(fields.get(i + 1), Recommendation.class);
      if (given.isEmpty()) {
        // Part of a plan would pass for a smaller one. With none, the leader goes by the reports.
        return new Roster(members, departures, Optional.empty());
      }
      plan.put(fields.get(i), given.get());
    }
    return new Roster(
        members, departures, plan.isEmpty() ? Optional.empty() : Optional.of(new Plan(plan)));
  }

  @Override
  public boolean publish(Lease lease, Publication publication) {
    List<String> allKeys = new ArrayList<>(keys);
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                lease.token(),
                publication.sequence(),
                StoredJson.write(publication.summary()),
                timing.summaryTtl().toMillis(),
                timing.recommendationTtl().toMillis(),
                CHECKPOINT_TTL.toMillis()));
    for (Map.Entry<String, Checkpoint> due : publication.checkpoints().entrySet()) {
      allKeys.add(checkpointKey(due.getKey()));
      arguments.add(StoredJson.write(due.getValue()));
    }
    Map<String, Recommendation> plan =
        publication.plan().map(Plan::recommendations).orElse(Map.of());
    plan.forEach((id, given) -> arguments.addAll(List.of(id, StoredJson.write(given))));
    boolean accepted = space.run(PUBLISH, allKeys, arguments).number(0) == 1;
    if (accepted) {
      keep(publication.summary());
    }
    return accepted;
  }

  @Override
  public Map<String, Checkpoint> checkpoints(List<String> workloads) {
    List<Optional<String>> stored = space.get(workloads.stream().map(this::checkpointKey).toList());
    Map<String, Checkpoint> found = new HashMap<>();
    for (int i = 0; i < workloads.size(); i++) {
      String workload = workloads.get(i);
      stored
          .get(i)
          .flatMap(json -> Records.readIfAble(json, Checkpoint.class))
          .ifPresent(checkpoint -> found.put(workload, checkpoint));
    }
    return found;
  }

  @Override
  public synchronized Optional<ClusterSummary> summary() {
    // Readers that queued behind one that failed share its failure, and skip their own timeout.
    if (summaryFailure != null && System.nanoTime() - summaryFailedAt < SHARED_FAILURE.toNanos()) {
      throw summaryFailure;
    }
    Kept large = kept;
    if (large != null && System.nanoTime() - large.until() < 0) {
      return Optional.of(large.summary());
    }
    kept = null;
    try {
      return space
          .get(List.of(space.key("summary")))
          .get(0)
          .map(json -> keep(Records.read(json, ClusterSummary.class)));
    } catch (StoreException e) {
      summaryFailure = e;
      summaryFailedAt = System.nanoTime();
      throw e;
    }
  }

  /** Readers share a large summary for a few seconds, since a copy for each would fill the heap. */
  private ClusterSummary keep(ClusterSummary summary) {
    long seconds = Math.min(LONGEST_KEPT_SECONDS, summary.workloads().size() / WORKLOADS_A_SECOND);
    kept =
        seconds == 0
            ? null
            : new Kept(summary, System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds));
    return summary;
  }

  @Override
  public Instant now() {
    return Instant.ofEpochMilli(space.run(TIME, keys, List.of()).number(0));
  }

  @Override
  public void leave(ManagerIdentity identity) {
    space.run(
        LEAVE,
        keys,
        List.of(
            identity.id(),
            identity.lockId(),
            identity.incarnation(),
            identity.host(),
            Departure.REMEMBERED.toMillis()));
  }

  @Override
  public void close() {
    space.close();
  }

  private String checkpointKey(String workload) {
    return space.key("history:" + workload);
  }

  private static Optional<Recommendation> recommendation(ScriptReply reply, int index) {
    return reply
        .optionalText(index)
        .flatMap(json -> Records.readIfWhole(json, Recommendation.class));
  }
}
