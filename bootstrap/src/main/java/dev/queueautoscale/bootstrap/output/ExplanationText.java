package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.count.LastMinute;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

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
    workload.fleet().ifPresent(fleet -> text.lines.add("Its fleet: " + fleet + "."));
    text.section("What it sees (~ marks an estimate):");
    workload.sourceError().ifPresent(error -> text.lines.add("  Nothing: " + error));
    workload.explanation().inputs().ifPresent(text::inputs);
    if (workload.sourceError().isEmpty() && workload.explanation().inputs().isEmpty()) {
      text.lines.add("  Nothing: the leader has not read it.");
    }
    if (!workload.workerTroubles().isEmpty()) {
      text.section("Its workers:");
      workload
          .workerTroubles()
          .forEach(trouble -> text.lines.addAll(SummaryText.lines("  ", trouble)));
    }
    text.steps();
    return Text.lines(text.lines);
  }

  private void verdict() {
    String state =
        switch (workload.slaState()) {
          case OK -> "Jobs are on time";
          case AT_RISK -> "Jobs are about to be late";
          case BREACHED -> "Jobs are late";
          case UNKNOWN -> "It is not known whether jobs are on time";
        };
    String target = Figures.count(workload.targetWorkers(), "worker");
    int draining = workload.drainingWorkers();
    String has = workload.currentWorkers() + (draining > 0 ? " and " + draining + " draining" : "");
    String sla =
        workload.slaTargetSeconds() > 0 ? Seconds.text(workload.slaTargetSeconds()) : "unknown";
    String size =
        workload.sizeUnknown()
            ? "has an unknown number of workers"
            : "should have " + target + ", and has " + has;
    lines.add("%s %s. %s; the SLA is %s.".formatted(workload.name(), size, state, sla));
  }

  private void inputs(Explanation.Inputs inputs) {
    lines.add("  " + jobs(inputs));
    workload.members().forEach(member -> lines.add("  - " + member(member)));
    workload.lastMinute().ifPresent(minute -> lines.add("  " + lastMinute(minute)));
    inputs.arrivalRate().ifPresent(rate -> lines.add("  " + arrivals(rate, inputs.forecastRate())));
    String guess = inputs.jobSecondsMeasured() ? "" : ", which is a guess until some have finished";
    lines.add("  A job takes ~" + Seconds.text(inputs.jobSeconds()) + guess);
    lines.add(
        "  A worker boots in ~%s and runs %s at a time"
            .formatted(
                Seconds.text(inputs.bootSeconds()), Figures.count(inputs.concurrency(), "job")));
  }

  private String jobs(Explanation.Inputs inputs) {
    long pending = workload.pending().orElse(0L);
    String text = Figures.count(pending, "job") + " waiting";
    if (pending > 0 && workload.oldestJobAge().isPresent()) {
      text += inputs.ageIsLowerBound() ? ", the oldest for at least " : ", the oldest for ";
      text += Seconds.text(workload.oldestJobAge().get());
      text += inputs.ageIsEstimate() ? " (an estimate)" : "";
    }
    text += workload.inFlight().map(jobs -> "; " + jobs + " running").orElse("");
    return text + (inputs.delayedJobs() > 0 ? "; " + inputs.delayedJobs() + " not due yet" : "");
  }

  private static String member(MemberSummary member) {
    long pending = member.pending().orElse(0L);
    String oldest = member.ageIsLowerBound() ? ", the oldest for at least " : ", the oldest for ";
    return member.queue()
        + ": "
        + pending
        + " waiting"
        + member
            .oldestJobAge()
            .filter(any -> pending > 0)
            .map(age -> oldest + Seconds.text(age))
            .orElse("");
  }

  private static String lastMinute(LastMinute minute) {
    return "Jobs in the last minute: arrived %s, done %s, failed %s"
        .formatted(minute.arrived().text(), minute.done().text(), minute.failed().text());
  }

  private String arrivals(double rate, Optional<Double> forecast) {
    if (rate == 0 && workload.lastMinute().flatMap(minute -> minute.arrived().value()).isEmpty()) {
      return "No job was seen to arrive, though any that are taken at once would pass unseen";
    }
    String seen = "~" + Figures.twoPlaces(rate) + " jobs arrive a second";
    return forecast.orElse(rate) == rate
        ? seen + "; no trend is strong enough to forecast"
        : seen + ", and ~" + Figures.twoPlaces(forecast.orElseThrow()) + " with the forecast";
  }

  private void section(String heading) {
    lines.add("");
    lines.add(heading);
  }

  private void steps() {
    section("Reasons for workers, of which the largest wins:");
    Explanation.Step winner =
        Collections.max(explanation.terms(), Comparator.comparingInt(Explanation.Step::workers));
    explanation
        .terms()
        .forEach(term -> lines.add(step(term) + (term.equals(winner) ? "  <- wins" : "")));
    String bounds = workload.workerMin() + " to " + workload.workerMax();
    section(
        explanation.limits().isEmpty()
            ? "Nothing changed that; the pool may have " + bounds + "."
            : "Then, in order:");
    explanation.limits().forEach(limit -> lines.add(step(limit)));
    if (!explanation.remedies().isEmpty()) {
      section("To meet the SLA:");
      explanation.remedies().forEach(remedy -> lines.add("  " + remedy));
    }
  }

  private static String step(Explanation.Step step) {
    return String.format(Locale.ROOT, "%5d  %s", step.workers(), step.text());
  }
}
