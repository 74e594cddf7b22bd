package dev.queueautoscale.formats.report;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.domain.count.JobFigures;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.formats.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A report's sentences and tables, which the terminal and the page share. */
record ReportWords(String app, Report report, ZoneId zone) {
  static final String MARKS =
      "≥ at least, ≤ at most, ~ an estimate, - unknown. Jobs that are taken at once can pass unseen, which makes the share on time a lower bound. Figures are of the observed time.";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  String title() {
    return "%s: the SLA from %s to %s %s"
        .formatted(
            app,
            time(report.window().from()),
            time(report.window().to()),
            DateTimeFormatter.ofPattern("zzz", Locale.ROOT)
                .format(report.window().to().atZone(zone)));
  }

  String outcome() {
    if (report.entries().isEmpty()) {
      return "Nothing was observed in that time.";
    }
    Map<Verdict, Long> verdicts =
        report.entries().stream()
            .collect(
                Collectors.groupingBy(
                    entry -> entry.record().verdict(), TreeMap::new, Collectors.counting()));
    double hours =
        report.entries().stream().mapToDouble(entry -> entry.record().workerHours()).sum();
    return "%s: %s. They used %s worker-hours."
        .formatted(
            Figures.count(report.entries().size(), "workload"),
            verdicts.entrySet().stream()
                .map(each -> each.getValue() + " " + verdict(each.getKey()))
                .collect(Collectors.joining(", ")),
            Figures.twoPlaces(hours));
  }

  /** The header, and then each workload with its members. */
  List<List<String>> workloads() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "WORKLOAD",
            "SLA",
            "VERDICT",
            "ON TIME",
            "JOBS",
            "LATE",
            "FAILED",
            "MEDIAN WAIT",
            "AT PERCENTILE",
            "LONGEST",
            "WORKER-HOURS",
            "UNOBSERVED"));
    for (Report.Entry entry : report.entries()) {
      WorkloadRecord whole = entry.record();
      rows.add(row(whole.name(), whole, Figures.twoPlaces(whole.workerHours())));
      whole.members().forEach(member -> rows.add(row("- " + member.name(), member, "")));
    }
    return rows;
  }

  private static List<String> row(String name, WorkloadRecord each, String workerHours) {
    JobFigures figures = each.figures();
    return List.of(
        name,
        sla(each),
        verdict(each.verdict()),
        figures.onTimePercent().text("%"),
        figures.jobs().unlessVoid().text(),
        figures.lateJobs().text()
            + (each.overdueJobs() > 0 ? " +" + each.overdueJobs() + " waiting" : ""),
        figures.failedJobs().text(),
        each.waits().median().text(" s"),
        each.waits().atPercentile().text(" s"),
        each.waits().longest().text(" s"),
        workerHours,
        each.unobservedSeconds() == 0
            ? "none"
            : length(Duration.ofSeconds(each.unobservedSeconds())));
  }

  /** That of a workload which the leader's config lacks is not known. */
  static String sla(WorkloadRecord each) {
    return each.slaTargetSeconds() > 0
        ? each.slaPercentile() + "% in " + Text.number(each.slaTargetSeconds()) + " s"
        : "-";
  }

  static String verdict(Verdict verdict) {
    return switch (verdict) {
      case MISSED -> "missed";
      case UNPROVEN -> "unproven";
      case MET_WHILE_OBSERVED -> "met while observed";
      case MET -> "met";
      case NO_JOBS -> "without jobs";
    };
  }

  /** The header, and then each breach; no rows at all if there was none. */
  List<List<String>> breaches() {
    List<List<String>> rows = new ArrayList<>();
    for (Report.Entry entry : report.entries()) {
      String name = entry.record().name();
      long unlisted = entry.breachCount() - entry.breaches().size();
      if (unlisted > 0) {
        rows.add(List.of(name, "earlier", "", unlisted + " more; a shorter window lists them"));
      }
      entry
          .breaches()
          .forEach(each -> rows.add(List.of(name, time(each.start()), length(each), each.text())));
    }
    if (!rows.isEmpty()) {
      rows.add(0, List.of("BREACH OF", "START", "LENGTH", "CAUSE"));
    }
    return rows;
  }

  static String length(Happening breach) {
    return length(Duration.ofSeconds(seconds(breach))) + (breach.ongoing() ? " or more" : "");
  }

  static long seconds(Happening breach) {
    return Math.max(
        1, Math.round((double) Duration.between(breach.start(), breach.end()).toMillis() / 1000));
  }

  static String length(Duration length) {
    if (length.toMinutes() < 2) {
      return length.toSeconds() + " s";
    }
    if (length.toHours() < 2) {
      return length.toMinutes() + " min";
    }
    return length.toHours()
        + " h"
        + (length.toMinutesPart() == 0 ? "" : " " + length.toMinutesPart() + " min");
  }

  private String time(Instant at) {
    return TIME.format(at.atZone(zone));
  }
}
