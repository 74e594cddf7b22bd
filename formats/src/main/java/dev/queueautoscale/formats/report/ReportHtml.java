package dev.queueautoscale.formats.report;

import dev.queueautoscale.application.history.Curves;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.formats.html.ReportPage;
import dev.queueautoscale.formats.html.Timeline;
import dev.queueautoscale.formats.html.Timeline.Line;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A report as one page, with charts of the workloads that did worst. */
public final class ReportHtml {
  private static final int MOST_CHARTED = 20;
  private static final int POINTS = 300;

  private ReportHtml() {}

  public static String of(String app, Report report, History history, ZoneId zone) {
    ReportWords words = new ReportWords(app, report, zone);
    ReportPage page = new ReportPage(words.title()).paragraph(words.outcome());
    if (report.entries().isEmpty()) {
      return page.html();
    }
    page.table(words.workloads()).note(ReportWords.MARKS).heading("Over time");
    page.note(
        "Grey stretches were not observed."
            + (report.entries().size() > MOST_CHARTED
                ? " The first " + MOST_CHARTED + " workloads are charted; the dashboard has all."
                : ""));
    for (Report.Entry entry : report.entries().stream().limit(MOST_CHARTED).toList()) {
      WorkloadRecord record = entry.record();
      page.subheading(record.name())
          .note(ReportWords.sla(record) + ": " + ReportWords.verdict(record.verdict()));
      history
          .curves(Subject.of(record.name()), report.window(), POINTS)
          .ifPresent(curves -> page.timelines(charts(record, curves, zone)));
    }
    List<List<String>> breaches = words.breaches();
    page.heading("Breaches");
    return (breaches.isEmpty() ? page.paragraph("No breach was seen.") : page.table(breaches))
        .html();
  }

  private static List<Timeline> charts(WorkloadRecord record, Curves curves, ZoneId zone) {
    String step = ReportWords.length(Duration.ofSeconds(curves.stepSeconds()));
    OptionalDouble none = OptionalDouble.empty();
    Axis axis = new Axis(curves, zone);
    return List.of(
        axis.chart(
            "Longest wait in seconds, and the SLA (dashed)",
            OptionalDouble.of(record.slaTargetSeconds()),
            new Line("s", false, curves.oldestJobAge())),
        axis.chart(
            "Jobs seen picked up each " + step + ", and the late ones (red)",
            none,
            new Line("jobs", false, curves.jobs()),
            new Line("late", true, curves.lateJobs())),
        axis.chart("Workers, at most", none, new Line("workers", false, curves.currentWorkers())));
  }

  private record Axis(Curves curves, ZoneId zone) {
    Timeline chart(String caption, OptionalDouble mark, Line... lines) {
      List<Integer> unobserved =
          IntStream.range(0, curves.observed().size())
              .filter(step -> curves.observed().get(step) < 0.9)
              .boxed()
              .toList();
      // Browsers know the zones that have a region's name.
      String known = zone.getId().contains("/") ? zone.getId() : "UTC";
      return new Timeline(
          caption,
          curves.start().getEpochSecond(),
          curves.stepSeconds(),
          known,
          List.of(lines),
          mark,
          unobserved);
    }
  }
}
