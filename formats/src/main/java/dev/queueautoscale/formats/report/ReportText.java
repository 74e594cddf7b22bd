package dev.queueautoscale.formats.report;

import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.formats.text.Text;
import java.time.ZoneId;
import java.util.List;

/** A report for a terminal. */
public final class ReportText {
  private ReportText() {}

  public static String of(String app, Report report, ZoneId zone) {
    ReportWords words = new ReportWords(app, report, zone);
    String head = Text.lines(List.of(words.title(), words.outcome()));
    if (report.entries().isEmpty()) {
      return head;
    }
    List<List<String>> breaches = words.breaches();
    return String.join(
        "\n",
        head,
        Text.table(words.workloads()),
        breaches.isEmpty() ? "No breach was seen.\n" : Text.table(breaches),
        ReportWords.MARKS.replace(". ", ".\n") + "\n");
  }
}
