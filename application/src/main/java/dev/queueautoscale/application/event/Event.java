package dev.queueautoscale.application.event;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Something that a manager did or noticed. */
public sealed interface Event {
  /** The manager has taken charge of this host. */
  record AutoscaleManagerStarted(String clusterId, String managerId, String host, int workloads)
      implements Event {}

  /** The manager was asked to stop, and is waiting for its workers. */
  record AutoscaleManagerDraining(String managerId, int workers) implements Event {}

  /** The manager is about to exit, having drained its workers or left them to a successor. */
  record AutoscaleManagerStopped(String managerId, boolean handedOver) implements Event {}

  /** The leader sized a workload, as it does on every tick. */
  record ScalingDecisionMade(Observation observation, Decision decision) implements Event {}

  /** The number of workers planned for a workload changed, over the whole cluster. */
  record WorkersScaled(String workload, int from, int to, String reason) implements Event {}

  /** The workers granted will not reach every waiting job in time. */
  record SlaBreachPredicted(String workload, Duration predictedWait, Duration sla)
      implements Event {}

  /** A job has waited longer than the SLA. */
  record SlaBreached(String workload, Duration oldestAge, Duration sla) implements Event {}

  /** Waits are well within the SLA again after a breach. */
  record SlaRecovered(String workload, Duration sla) implements Event {}

  /** Workloads began or ceased to take turns because their minimums don't fit. */
  record CapacityShortfallChanged(boolean takingTurns, int capacity) implements Event {}

  /** A workload's queues can't be read, so its pool is held. */
  record SourceLost(String workload, String reason) implements Event {}

  /** They can be read again. */
  record SourceRecovered(String workload) implements Event {}

  /**
   * A workload's source has found something that the operator should know, or many of its jobs are
   * failing.
   */
  record TroubleNoticed(String workload, String trouble) implements Event {}

  /** The coordination store can't be used, so this host's pools are held. */
  record CoordinationLost(String reason) implements Event {}

  /** It can be used again. */
  record CoordinationRecovered() implements Event {}

  /** Workers of an earlier manager were taken over. */
  record WorkersAdopted(String workload, int workers) implements Event {}

  /** A queue that the config has a pattern for has turned up. */
  record QueueDiscovered(String workload) implements Event {}

  /** A discovered queue has been without jobs and workers for a long while. */
  record QueueForgotten(String workload) implements Event {}

  /** Discovery can't look, or leaves a queue alone that it was meant to take. */
  record DiscoveryHindered(String connection, String trouble) implements Event {}

  /** A worker will be replaced between jobs. */
  record WorkerRecycled(String workload, long pid, String reason) implements Event {}

  /** A new worker crashed during a restart, so this host keeps the old ones that are left. */
  record RestartHalted(String workload, int oldWorkersLeft) implements Event {}

  /** A worker wrote a line. */
  record WorkerOutput(String workload, long pid, String line) implements Event {}

  /** A worker ended without being asked to. An adopted worker's exit code is unknown. */
  record WorkerExited(String workload, long pid, OptionalInt exitCode, Duration backoff)
      implements Event {}

  /** A worker's main process died, and what it had started lives on. */
  record WorkerOrphaned(String workload, long pid) implements Event {}

  /** A worker that was asked to stop a while ago is still there. */
  record WorkerSlowToStop(String workload, long pid, Duration waited) implements Event {}

  /** A worker, or only the process of its job, got SIGKILL. */
  record WorkerKilled(String workload, long pid, Duration waited, Cause cause) implements Event {
    /** Why it did. */
    public enum Cause {
      SHUTDOWN_TIMEOUT,
      MAX_JOB_SECONDS,
      /** It had no job, and did not stop. */
      IGNORED_STOP,
      /** Its main process had died. */
      LEFT_BEHIND,
      ORDERED
    }
  }

  /** A pool has a trouble that it did not have a moment ago. */
  record WorkerTroubleFound(String workload, Trouble trouble) implements Event {}

  /** A pool's workers have turned out to die of their stop signal. */
  record StopSignalUnhandled(String workload, Signal signal) implements Event {}

  /** A worker could not be started. */
  record WorkerLaunchFailed(String workload, String reason, Duration backoff) implements Event {}

  /** An exclusive worker is being stopped because its lease could not be renewed. */
  record ExclusiveLeaseLost(String workload) implements Event {}

  /** A step failed unexpectedly, and the loop went on without it. The workload may be empty. */
  record FaultContained(String workload, String trouble) implements Event {}

  /** The stored controls were damaged, and have been moved to where they can be looked at. */
  record ControlsSetAside(String record, String movedTo) implements Event {}

  /** A listener or a recording is missing events. */
  record ListenerFailed(String listener, String trouble) implements Event {}

  /** Sent by the leader on every tick. */
  record ClusterSummaryPublished(
      String clusterId, String leaderId, ClusterSummary summary, Instant publishedAt)
      implements Event {}

  /** Sent by the leader after each summary. */
  record ClusterScalingSignalUpdated(
      String clusterId,
      String leaderId,
      int currentHosts,
      int recommendedHosts,
      int currentCapacity,
      int requiredWorkers,
      ScaleSignal.Action action,
      String reason)
      implements Event {}

  /** Sent by every manager that sees the lease change hands. */
  record ClusterLeaderChanged(
      String clusterId,
      Optional<String> previousLeaderId,
      Optional<String> currentLeaderId,
      String observedByManagerId,
      Instant changedAt)
      implements Event {}

  /** Sent by every manager that sees another join or leave. */
  record ClusterManagerPresenceChanged(
      String clusterId,
      List<String> managerIds,
      List<String> addedManagerIds,
      List<String> removedManagerIds,
      Optional<String> leaderId,
      String observedByManagerId,
      Instant observedAt)
      implements Event {}
}
