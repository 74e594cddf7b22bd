package dev.queueautoscale.fleet.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.FleetState.Rollout;
import dev.queueautoscale.application.platform.FleetState.Stage;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What scaling needs of a Deployment or StatefulSet.
 *
 * @param labels that all of its pods have
 * @param updating whether its status shows pods that are yet to be replaced
 * @param surge what a rollout adds
 * @param refusal why the API server won't create its pods
 */
record Controller(
    Kind kind,
    String name,
    int replicas,
    int firstOrdinal,
    Map<String, String> labels,
    Duration grace,
    boolean updating,
    Rollout surge,
    Optional<String> refusal) {

  static Controller of(JsonNode object, Kind kind) {
    JsonNode spec = object.path("spec");
    JsonNode status = object.path("status");
    Map<String, String> labels = new HashMap<>();
    spec.at("/selector/matchLabels")
        .properties()
        .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
    int outdated = status.path("replicas").asInt() - status.path("updatedReplicas").asInt();
    boolean waitsForUser =
        spec.path("paused").asBoolean()
            || spec.at("/updateStrategy/type").asText().equals("OnDelete");
    // A StatefulSet counts a pod that is only draining among its replicas, but not as updated.
    boolean oneRevision =
        status.has("updateRevision")
            && status.path("updateRevision").equals(status.path("currentRevision"));
    String surge = spec.at("/strategy/rollingUpdate/maxSurge").asText("0");
    int extra = Integer.parseInt(surge.replace("%", ""));
    JsonNode failure = Json.find(status.path("conditions"), "type", "ReplicaFailure");
    return new Controller(
        kind,
        object.at("/metadata/name").asText(),
        spec.path("replicas").asInt(),
        spec.at("/ordinals/start").asInt(),
        labels,
        Pod.graceOf(spec.at("/template/spec")),
        !waitsForUser
            && !oneRevision
            && outdated > spec.at("/updateStrategy/rollingUpdate/partition").asInt(),
        surge.endsWith("%") ? new Rollout(0, extra) : new Rollout(extra, 0),
        // The rest names a pod and the quota's use, which differ with each attempt.
        Json.text(failure, "message")
            .map(
                text ->
                    Text.plain(
                        text.replaceFirst("^pods \"[^\"]*\" is forbidden: ", "")
                            .replaceFirst("(?s), requested: .*", ""))));
  }

  FleetState state(List<Pod> pods, boolean mayMark) {
    List<Pod> started = pods.stream().filter(pod -> !pod.terminating()).toList();
    boolean rollout = updating || started.stream().map(Pod::revision).distinct().count() > 1;
    return new FleetState(
        replicas,
        started.size(),
        OptionalInt.of((int) started.stream().filter(pod -> pod.stage() == Stage.READY).count()),
        pods.size() - started.size(),
        kind == Kind.DEPLOYMENT ? byStage(started) : byOrdinal(started),
        mayMark && kind == Kind.DEPLOYMENT,
        Optional.of(started.stream().map(Pod::grace).min(Comparator.naturalOrder()).orElse(grace)),
        rollout ? Optional.of(surge) : Optional.empty(),
        obstacle(started));
  }

  private List<Member> byStage(List<Pod> started) {
    List<Member> members = new ArrayList<>();
    for (Pod pod : started) {
      members.add(new Member(pod.name(), pod.stage(), pod.turn(), pod.marked()));
    }
    while (members.size() < replicas) {
      members.add(Member.MISSING);
    }
    return members;
  }

  /** A StatefulSet removes its highest ordinal. */
  private List<Member> byOrdinal(List<Pod> started) {
    Map<String, Stage> stages = new HashMap<>();
    started.forEach(pod -> stages.put(pod.name(), pod.stage()));
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < replicas; i++) {
      String pod = name + "-" + (firstOrdinal + i);
      members.add(new Member(pod, stages.getOrDefault(pod, Stage.PENDING), -i, false));
    }
    return members;
  }

  private Optional<Trouble> obstacle(List<Pod> started) {
    String title = Names.of(kind) + "/" + name;
    return started.stream()
        .flatMap(pod -> pod.stuck().stream())
        .min(Comparator.naturalOrder())
        .map(
            reason ->
                "%s has a pod that is %s, so it does not grow; see kubectl describe pod."
                    .formatted(
                        title, reason.equals("Unschedulable") ? "unschedulable" : "in " + reason))
        .or(
            () ->
                refusal
                    .filter(any -> started.size() < replicas)
                    .map(
                        cause ->
                            "%s is refused further pods, so it does not grow: %s."
                                .formatted(title, cause)))
        .map(Trouble::ofFleet);
  }
}
