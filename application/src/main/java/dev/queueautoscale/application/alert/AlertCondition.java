package dev.queueautoscale.application.alert;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.time.Seconds;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Something that is wrong in a summary. */
record AlertCondition(Alert.Kind kind, Alert.Subject subject) {

  AlertCondition(Alert.Kind kind, String workload, String detail) {
    this(kind, new Alert.Subject(workload, detail));
  }

  static List<AlertCondition> in(ClusterSummary summary) {
    List<AlertCondition> found = new ArrayList<>();
    ScaleSignal hosts = summary.scaleSignal();
    if (hosts.action() == ScaleSignal.Action.SCALE_UP) {
      found.add(new AlertCondition(Alert.Kind.CAPACITY_SHORTFALL, "", hosts.reason()));
    }
    for (WorkloadSummary each : summary.workloads()) {
      found.addAll(ofWorkers(each));
      // Whoever paused a workload knows that its jobs wait.
      if (!each.paused()) {
        in(each, (kind, detail) -> found.add(new AlertCondition(kind, each.name(), detail)));
      }
    }
    return found;
  }

  static String key(Alert.Kind kind, String workload) {
    return kind + ":" + workload;
  }

  String key() {
    return key(kind, subject.workload());
  }

  private static void in(WorkloadSummary each, BiConsumer<Alert.Kind, String> found) {
    if (each.slaState() == SlaState.BREACHED) {
      found.accept(Alert.Kind.BREACH, "a job has waited " + againstSla(each.oldestJobAge(), each));
    } else if (each.slaState() == SlaState.AT_RISK) {
      String wait = againstSla(each.predictedPickupSeconds(), each);
      found.accept(Alert.Kind.PREDICTED_BREACH, "jobs may wait " + wait);
    }
    if (each.crash().isPresent()) {
      String hosts = String.join(", ", each.crashingOn());
      found.accept(
          Alert.Kind.CRASH_LOOP, "the last one " + each.crash().get().cause() + " on " + hosts);
    }
    each.saturation().ifPresent(finding -> found.accept(Alert.Kind.SATURATION, finding));
    each.unserved()
        .ifPresent(
            why ->
                found.accept(
                    Alert.Kind.UNSERVED,
                    why + ". " + String.join(" ", each.explanation().remedies())));
    each.sourceError().ifPresent(error -> found.accept(Alert.Kind.BLIND_SOURCE, error));
    if (each.failureSurge()) {
      found.accept(
          Alert.Kind.FAILURE_SURGE,
          Math.round(each.failuresPerMinute().orElseThrow()) + " failures in the last minute");
    }
  }

  private static String againstSla(Optional<Double> wait, WorkloadSummary each) {
    String remedies = String.join(" ", each.explanation().remedies());
    return "%s; the SLA is %s. %s"
        .formatted(Seconds.text(wait.orElse(0.0)), Seconds.text(each.slaTargetSeconds()), remedies);
  }

  private static List<AlertCondition> ofWorkers(WorkloadSummary workload) {
    Map<Alert.Kind, String> texts = new EnumMap<>(Alert.Kind.class);
    for (Trouble trouble : workload.workerTroubles()) {
      Alert.Kind kind =
          switch (trouble.kind()) {
            case DEATHS -> Alert.Kind.CRASH_LOOP;
            case FLEET -> Alert.Kind.FLEET;
            case JOB_CUT -> Alert.Kind.JOB_CUT;
            case RESTART_HALTED -> Alert.Kind.RESTART_HALTED;
            case STUCK, SLOW, BLOCKING, UNKNOWN -> Alert.Kind.STUCK_WORKER;
          };
      texts.merge(kind, trouble.text(), (first, next) -> first + "; " + next);
    }
    List<AlertCondition> found = new ArrayList<>();
    texts.forEach((kind, text) -> found.add(new AlertCondition(kind, workload.name(), text)));
    return found;
  }
}
