package dev.queueautoscale.fleet.kubernetes;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.platform.FleetState.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What scaling needs of a pod.
 *
 * @param owner the name of its Deployment or StatefulSet, if it has one of the kind asked for
 * @param revision of its owner's template
 * @param turn a ReplicaSet removes pending pods, then those that are not ready, and only then asks
 *     the cost
 * @param stuck why it does not run, as Kubernetes names that
 */
record Pod(
    String name,
    Optional<String> owner,
    String revision,
    Stage stage,
    int turn,
    boolean terminating,
    boolean marked,
    Duration grace,
    Optional<String> stuck) {
  static final String COST = "controller.kubernetes.io/pod-deletion-cost";

  /** Lower than any that another program is likely to write. */
  static final String MARK = "-2147483647";

  /** A container that has crashed before is trusted once it has run for this long. */
  private static final Duration PROVEN_AFTER = ofSeconds(30);

  private static final Set<String> STUCK =
      Set.of(
          "ErrImagePull",
          "ImagePullBackOff",
          "InvalidImageName",
          "ErrImageNeverPull",
          "CreateContainerConfigError",
          "CreateContainerError",
          "CrashLoopBackOff");

  static Pod of(JsonNode pod, Kind kind, Instant now) {
    JsonNode metadata = pod.path("metadata");
    String revision = metadata.path("labels").path("pod-template-hash").asText("");
    JsonNode status = pod.path("status");
    boolean pending = status.path("phase").asText("Pending").equals("Pending");
    boolean ready =
        Json.find(status.path("conditions"), "type", "Ready")
            .path("status")
            .asText()
            .equals("True");
    // A pod is pending until all of its containers run, and its worker may be the first.
    JsonNode containers = status.path("containerStatuses");
    boolean started =
        containers.isEmpty()
            ? !pending
            : containers.valueStream().anyMatch(each -> each.path("state").has("running"));
    Stage stage = ready ? Stage.READY : Stage.STARTED;
    return new Pod(
        metadata.path("name").asText(),
        owner(metadata.path("ownerReferences"), kind, revision),
        revision,
        started ? stage : Stage.PENDING,
        pending ? 0 : (ready ? 2 : 1),
        metadata.hasNonNull("deletionTimestamp"),
        metadata.path("annotations").path(COST).asText().equals(MARK),
        graceOf(pod.path("spec")),
        stuck(status, now));
  }

  static Duration graceOf(JsonNode podSpec) {
    return ofSeconds(podSpec.path("terminationGracePeriodSeconds").asLong(30));
  }

  /** Labels won't do, since a Job's pods or another Deployment's may have the same. */
  private static Optional<String> owner(JsonNode references, Kind kind, String revision) {
    if (kind == Kind.STATEFULSET) {
      return Json.text(Json.find(references, "kind", "StatefulSet"), "name");
    }
    String suffix = "-" + revision;
    return Json.text(Json.find(references, "kind", "ReplicaSet"), "name")
        .filter(set -> set.endsWith(suffix))
        .map(set -> set.substring(0, set.length() - suffix.length()));
  }

  private static Optional<String> stuck(JsonNode status, Instant now) {
    JsonNode scheduled = Json.find(status.path("conditions"), "type", "PodScheduled");
    if (scheduled.path("reason").asText().equals("Unschedulable")) {
      return Optional.of("Unschedulable");
    }
    for (String containers : List.of("initContainerStatuses", "containerStatuses")) {
      for (JsonNode container : status.path(containers)) {
        String reason = container.at("/state/waiting/reason").asText();
        if (STUCK.contains(reason)) {
          // The kubelet goes back and forth between these two.
          return Optional.of(reason.replace("ErrImagePull", "ImagePullBackOff"));
        }
        if (betweenCrashes(container, now)) {
          return Optional.of("CrashLoopBackOff");
        }
      }
    }
    return Optional.empty();
  }

  /** A crash loop is named as such only while the kubelet waits, and not during each attempt. */
  private static boolean betweenCrashes(JsonNode container, Instant now) {
    JsonNode last = container.at("/lastState/terminated");
    if (container.path("restartCount").asInt() < 2 || last.path("exitCode").asInt() == 0) {
      return false;
    }
    return container.at("/state/terminated/exitCode").asInt() != 0
        || Json.text(container.at("/state/running"), "startedAt")
            .filter(at -> now.isBefore(Instant.parse(at).plus(PROVEN_AFTER)))
            .isPresent();
  }
}
