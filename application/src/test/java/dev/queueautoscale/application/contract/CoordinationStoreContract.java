package dev.queueautoscale.application.contract;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Heartbeat.Capabilities;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.HeartbeatReply.Admitted;
import dev.queueautoscale.application.cluster.HeartbeatReply.Refusal;
import dev.queueautoscale.application.cluster.HeartbeatReply.Refused;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.workload.RunnableWorkloads;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What every coordination store promises. */
public abstract class CoordinationStoreContract {
  protected static final ClusterTiming TIMING = ClusterTiming.DEFAULT;
  protected static final ClusterSummary SUMMARY = Specimens.overloaded().summary();
  private static final Map<String, String> STORES = Map.of("main", "production", "cache", "shared");
  protected static final ManagerIdentity A = new ManagerIdentity("a", "a.example", "seat-a", 1);
  protected static final ManagerIdentity B = new ManagerIdentity("b", "b.example", "seat-b", 1);

  private long sequence;

  protected abstract CoordinationStore store();

  /** Moves the store's clock on. */
  protected abstract void pass(Duration time);

  protected final Heartbeat heartbeat(
      ManagerIdentity who, boolean leaving, Map<String, String> stores, String... exclusive) {
    return new Heartbeat(
        new ManagerInfo(who, "1.0", new Fingerprint(stores, "settings")),
        sequence++,
        leaving,
        !leaving,
        new HostCapacity(8, 12, HostCapacity.Limiter.CPU),
        Optional.of(new HostLoad(new Resources(0.5, 512), new Resources(0.25, 100))),
        0.225,
        Map.of(
            "emails",
            new PoolReport(
                2,
                1,
                new Grant(2, 3),
                1,
                Optional.of(new Crash("exited", List.of("oops"))),
                Restart.State.ROLLING,
                false,
                List.of(ofMillis(1500)),
                Optional.of(new Resources(0.1, 30)),
                List.of(
                    new WorkerReport(
                        "emails",
                        7,
                        "boot/7/1",
                        0,
                        TestClock.START,
                        WorkerReport.State.BUSY,
                        TestClock.START,
                        Optional.of(TestClock.START),
                        Optional.of(30L),
                        List.of(8L))),
                List.of(
                    new Trouble(
                        Trouble.Kind.SLOW, OptionalLong.of(7), "It is slow.", List.of("oops"))))),
        3,
        Set.of(exclusive),
        new Capabilities(
            "digest",
            Optional.of(new RunnableWorkloads(Set.of("emails"), List.of("t-*"), List.of()))),
        "r1");
  }

  private HeartbeatReply send(Heartbeat heartbeat) {
    return store().beat(heartbeat, new Lease(UUID.randomUUID().toString()));
  }

  protected final Admitted beat(ManagerIdentity who, String... exclusive) {
    return (Admitted) send(heartbeat(who, false, STORES, exclusive));
  }

  protected static Plan plan(int workers) {
    return new Plan(
        Map.of(
            "b",
            new Recommendation(
                Map.of("emails", new Grant(workers, workers)),
                workers,
                "digest",
                new Restart("r1", Set.of("bad")),
                Map.of(
                    "emails",
                    List.of(
                        new WorkerStatus(
                            "host",
                            7,
                            Optional.of(TestClock.START),
                            true,
                            WorkerStatus.Role.SCHEDULER),
                        WorkerStatus.ofConnection(40_000, false))),
                Map.of(
                    "emails",
                    QueueStatus.of(
                        QueueReading.of(3, ofMillis(1500)),
                        TestClock.START,
                        Optional.of(ofMillis(200)),
                        true)),
                Set.of("emails"))));
  }

  protected final boolean publish(Lease lease, int workers) {
    return store()
        .publish(
            lease,
            new Publication(
                sequence++,
                Optional.of(plan(workers)),
                SUMMARY,
                Map.of("emails", Specimens.checkpoint(workers))));
  }

  @Test
  void theFirstToComeLeadsAndKeepsItsLeaseByRenewing() {
    Lease lease = beat(A).lease().orElseThrow();
    for (int round = 0; round < 3; round++) {
      pass(ofSeconds(10));
      Admitted follower = beat(B);
      assertThat(follower.lease()).isEmpty();
      assertThat(follower.leaderId()).contains("a");
      assertThat(follower.managerIds()).containsExactly("a", "b");
      assertThat(beat(A).lease()).contains(lease);
    }
  }

  @Test
  void whatIsPublishedComesBackWhole() {
    assertThat(store().roster()).isEqualTo(new Roster(List.of(), List.of(), Optional.empty()));
    assertThat(store().summary()).isEmpty();
    assertThat(publish(beat(A).lease().orElseThrow(), 30)).isTrue();

    Heartbeat sent = heartbeat(B, false, STORES);
    Admitted answer = (Admitted) send(sent);
    assertThat(answer.recommendation()).isEqualTo(plan(30).of("b"));
    assertThat(store().roster().members())
        .hasSize(2)
        .last()
        .isEqualTo(new Member(sent, answer.now(), plan(30).of("b")));
    assertThat(store().roster().plan()).contains(plan(30));
    assertThat(store().summary()).contains(SUMMARY);
    assertThat(store().checkpoints(List.of("other", "emails")))
        .isEqualTo(Map.of("emails", Specimens.checkpoint(30)));
  }

  @Test
  void whoWasLostAndWhoLeftOutlastsEveryManagerForAWhile() {
    Instant began = beat(A).now();
    beat(B);
    assertThat(store().roster().departures()).isEmpty();
    assertThat(store().now()).isBetween(began, began.plusSeconds(10));

    store().leave(B);
    pass(Duration.ofMinutes(5));
    assertThat(store().roster().departures())
        .extracting(Departure::managerId, Departure::host, Departure::lost)
        .containsExactly(tuple("a", A.host(), true), tuple("b", B.host(), false));

    beat(A);
    assertThat(store().roster().departures()).extracting(Departure::managerId).containsExactly("b");
    pass(Departure.REMEMBERED.plusSeconds(1));
    assertThat(store().roster().departures()).isEmpty();
  }

  @Test
  void aFormerLeaderCannotPublish() {
    Lease old = beat(A).lease().orElseThrow();
    pass(TIMING.lease().plusSeconds(1));
    assertThat(publish(old, 9)).isFalse();
    assertThat(publish(beat(B).lease().orElseThrow(), 2)).isTrue();
    assertThat(beat(A).lease()).isEmpty();
    assertThat(publish(old, 9)).isFalse();
    assertThat(store().roster().plan()).contains(plan(2));
    assertThat(store().checkpoints(List.of("emails"))).containsValue(Specimens.checkpoint(2));
  }

  @Test
  void aWriteThatArrivesLateCannotUndoALaterOne() {
    Lease lease = beat(A).lease().orElseThrow();
    Publication delayed = new Publication(sequence++, Optional.of(plan(9)), SUMMARY, Map.of());
    Heartbeat delayedBeat = heartbeat(A, false, STORES);
    publish(lease, 2);
    beat(A);
    assertThat(store().publish(lease, delayed)).isFalse();
    assertThat(send(delayedBeat)).isEqualTo(new Refused(Refusal.SUPERSEDED, "a"));
  }

  @Test
  void aSummaryAloneLeavesThePlanAsItWas() {
    Lease lease = beat(A).lease().orElseThrow();
    publish(lease, 2);
    assertThat(
            store()
                .publish(lease, new Publication(sequence++, Optional.empty(), SUMMARY, Map.of())))
        .isTrue();
    assertThat(store().roster().plan()).contains(plan(2));
  }

  @Test
  void membersPlanAndSummaryRunOutButHistoriesStay() {
    publish(beat(A).lease().orElseThrow(), 2);
    pass(ofSeconds(10));
    beat(B);
    pass(ofSeconds(6));
    assertThat(store().roster().members()).extracting(Member::id).containsExactly("b");
    assertThat(store().roster().plan()).isPresent();

    pass(ofSeconds(15));
    assertThat(store().roster().members()).isEmpty();
    assertThat(store().roster().plan()).isEmpty();
    assertThat(store().summary()).isEmpty();
    assertThat(store().checkpoints(List.of("emails"))).hasSize(1);
    Admitted later = beat(A);
    assertThat(Duration.between(later.founded(), later.now()))
        .isGreaterThanOrEqualTo(ofSeconds(31));
  }

  @Test
  void aLeavingManagerGivesUpTheLeaseButStaysAMember() {
    beat(A);
    assertThat(((Admitted) send(heartbeat(A, true, STORES))).leaderId()).isEmpty();
    assertThat(beat(B).lease()).isPresent();
    assertThat(beat(B).managerIds()).containsExactly("a", "b");
    store().leave(A);
    assertThat(beat(B).managerIds()).containsExactly("b");
  }

  @Test
  void aLaterIncarnationSupersedesItsPredecessor() {
    Lease old = beat(A, "cron").lease().orElseThrow();
    ManagerIdentity successor = new ManagerIdentity("a", "a.example", "seat-a", 2);
    Admitted answer = beat(successor, "cron");
    assertThat(answer.lease()).isPresent().get().isNotEqualTo(old);
    assertThat(answer.exclusive()).containsExactly("cron");
    assertThat(publish(old, 9)).isFalse();
    assertThat(send(heartbeat(A, false, STORES))).isEqualTo(new Refused(Refusal.SUPERSEDED, "a"));
    store().leave(A);
    assertThat(beat(B, "cron"))
        .extracting(Admitted::leaderId, Admitted::managerIds, Admitted::exclusive)
        .containsExactly(Optional.of("a"), List.of("a", "b"), Set.of());
  }

  @Test
  void theSameIdFromAnotherHostIsRefusedWhileTheFirstLives() {
    beat(A);
    ManagerIdentity twin = new ManagerIdentity("a", "z.example", "seat-z", 7);
    assertThat(send(heartbeat(twin, false, STORES))).isEqualTo(new Refused(Refusal.ID_TAKEN, "a"));
    pass(TIMING.heartbeatTtl().plusSeconds(1));
    assertThat(beat(twin).managerIds()).containsExactly("a");
  }

  @Test
  void aManagerOfOtherQueuesIsRefusedButOneWithAnAddedConnectionIsNot() {
    beat(A);
    for (Map<String, String> elsewhere :
        List.of(Map.of("main", "staging", "cache", "shared"), Map.of("renamed", "staging"))) {
      assertThat(send(heartbeat(B, false, elsewhere)))
          .isEqualTo(new Refused(Refusal.OTHER_STORES, "a"));
    }
    assertThat(store().roster().members()).hasSize(1);
    assertThat(send(heartbeat(B, false, Map.of("main", "production", "added", "new"))))
        .isInstanceOf(Admitted.class);
  }

  @Test
  void anExclusiveLeasePassesOnWhenGivenUp() {
    assertThat(beat(A, "cron").exclusive()).containsExactly("cron");
    assertThat(beat(B, "cron", "other").exclusive()).containsExactly("other");
    beat(A);
    assertThat(beat(B, "cron").exclusive()).containsExactly("cron");
    store().leave(B);
    assertThat(beat(A, "cron").exclusive()).containsExactly("cron");
  }

  @Test
  void aSilentHoldersExclusiveLeaseLastsThroughTheGrace() {
    beat(A, "cron");
    pass(TIMING.exclusiveHold().minusSeconds(5));
    assertThat(beat(B, "cron").exclusive()).isEmpty();
    pass(ofSeconds(6));
    assertThat(beat(B, "cron").exclusive()).containsExactly("cron");
  }
}
