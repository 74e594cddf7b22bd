package dev.queueautoscale.application.alert;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.time.Seconds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Something that is wrong in a summary. */
record AlertCondition(Alert.Kind kind, Alert.Subject subject) {
  /** A surge is at least this many failures a minute, and this share of all jobs finished. */
  private static final double FEWEST_FAILURES = 10;

  private static final double FAILURE_SHARE = 0.25;

  static List<AlertCondition> in(ClusterSummary summary) {
    List<AlertCondition> troubles = new ArrayList<>();
    if (summary.scaleSignal().action() == ScaleSignal.Action.SCALE_UP) {
      troubles.add(
          new AlertCondition(
              Alert.Kind.CAPACITY_SHORTFALL,
              new Alert.Subject("", summary.scaleSignal().reason())));
    }
    // Whoever paused a workload knows that its jobs wait.
    summary.workloads().stream()
        .filter(each -> !each.paused())
        .forEach(
            each ->
                in(
                    each,
                    (kind, detail) ->
                        troubles.add(
                            new AlertCondition(kind, new Alert.Subject(each.name(), detail)))));
    return troubles;
  }

  static String key(Alert.Kind kind, String workload) {
    return kind + ":" + workload;
  }

  String key() {
    return key(kind, subject.workload());
  }

  private static void in(WorkloadSummary each, BiConsumer<Alert.Kind, String> found) {
    if (each.slaState().troubled()) {
      boolean late = each.slaState() == SlaState.BREACHED;
      found.accept(
          late ? Alert.Kind.BREACH : Alert.Kind.PREDICTED_BREACH,
          (late
                  ? "a job has waited " + Seconds.text(each.oldestJobAge().orElse(0.0))
                  : "jobs may wait " + Seconds.text(each.predictedPickupSeconds().orElse(0.0)))
              + "; the SLA is "
              + Seconds.text(each.slaTargetSeconds())
              + ". "
              + String.join(" ", each.explanation().remedies()));
    }
    each.crash()
        .ifPresent(
            crash ->
                found.accept(
                    Alert.Kind.CRASH_LOOP,
                    "the last one "
                        + crash.cause()
                        + " on "
                        + String.join(", ", each.crashingOn())));
    each.sourceError().ifPresent(error -> found.accept(Alert.Kind.BLIND_SOURCE, error));
    each.failuresPerMinute()
        .filter(
            failures ->
                failures
                    >= Math.max(
                        FEWEST_FAILURES, FAILURE_SHARE * each.throughputPerMinute().orElse(0.0)))
        .ifPresent(
            failures ->
                found.accept(
                    Alert.Kind.FAILURE_SURGE,
                    Math.round(failures) + " failures in the last minute"));
  }
}
