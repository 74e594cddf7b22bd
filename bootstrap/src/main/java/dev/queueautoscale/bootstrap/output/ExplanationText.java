package dev.queueautoscale.bootstrap.output;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** One workload's decision, in plain words. */
public final class ExplanationText {
  private final WorkloadSummary workload;
  private final Explanation explanation;
  private final List<String> lines = new ArrayList<>();

  private ExplanationText(WorkloadSummary workload) {
    this.workload = workload;
    this.explanation = workload.explanation();
  }

  public static String of(WorkloadSummary workload) {
    ExplanationText text = new ExplanationText(workload);
    text.verdict();
    text.inputs();
    text.steps();
    return text.lines.stream().map(Text::plain).collect(joining("\n", "", "\n"));
  }

  private void verdict() {
    String state =
        switch (workload.slaState()) {
          case OK -> "Jobs are on time";
          case AT_RISK -> "Jobs are about to be late";
          case BREACHED -> "Jobs are late";
          case UNKNOWN -> "It is not known whether jobs are on time";
        };
    lines.add(
        workload.name()
            + " should have "
            + Figures.count(workload.targetWorkers(), "worker")
            + ", and has "
            + workload.currentWorkers()
            + (workload.drainingWorkers() > 0
                ? " and " + workload.drainingWorkers() + " draining"
                : "")
            + ". "
            + state
            + "; the SLA is "
            + Seconds.text(workload.slaTargetSeconds())
            + ".");
  }

  private void inputs() {
    lines.add("");
    lines.add("What it sees (~ marks an estimate):");
    workload.sourceError().ifPresent(error -> lines.add("  Nothing: " + error));
    explanation
        .inputs()
        .ifPresent(
            inputs -> {
              long pending = workload.pending().orElse(0L);
              lines.add(
                  "  "
                      + Figures.count(pending, "job")
                      + " waiting"
                      + workload
                          .oldestJobAge()
                          .filter(age -> pending > 0)
                          .map(
                              age ->
                                  ", the oldest for "
                                      + (inputs.ageIsLowerBound() ? "at least " : "")
                                      + Seconds.text(age))
                          .orElse("")
                      + workload.inFlight().map(jobs -> "; " + jobs + " running").orElse("")
                      + (inputs.delayedJobs() > 0
                          ? "; " + inputs.delayedJobs() + " not due yet"
                          : ""));
              inputs
                  .arrivalRate()
                  .ifPresent(
                      rate ->
                          lines.add(
                              "  ~"
                                  + Figures.twoPlaces(rate)
                                  + " jobs arrive a second"
                                  + inputs
                                      .forecastRate()
                                      .filter(forecast -> !forecast.equals(rate))
                                      .map(
                                          forecast ->
                                              ", and ~"
                                                  + Figures.twoPlaces(forecast)
                                                  + " with the forecast")
                                      .orElse("; no trend is strong enough to forecast")));
              lines.add(
                  "  A job takes ~"
                      + Seconds.text(inputs.jobSeconds())
                      + (inputs.jobSecondsMeasured()
                          ? ""
                          : ", which is a guess until some have finished"));
              lines.add(
                  "  A worker boots in ~"
                      + Seconds.text(inputs.bootSeconds())
                      + " and runs "
                      + Figures.count(inputs.concurrency(), "job")
                      + " at a time");
            });
  }

  private void steps() {
    lines.add("");
    lines.add("Reasons for workers, of which the largest wins:");
    Explanation.Step winner =
        Collections.max(explanation.terms(), Comparator.comparingInt(Explanation.Step::workers));
    explanation
        .terms()
        .forEach(term -> lines.add(step(term) + (term.equals(winner) ? "  <- wins" : "")));
    lines.add("");
    lines.add(
        explanation.limits().isEmpty()
            ? "Nothing changed that; the pool may have "
                + workload.workerMin()
                + " to "
                + workload.workerMax()
                + "."
            : "Then, in order:");
    explanation.limits().forEach(limit -> lines.add(step(limit)));
    if (!explanation.remedies().isEmpty()) {
      lines.add("");
      lines.add("To meet the SLA:");
      explanation.remedies().forEach(remedy -> lines.add("  " + remedy));
    }
  }

  private static String step(Explanation.Step step) {
    return String.format(Locale.ROOT, "%5d  %s", step.workers(), step.text());
  }
}
