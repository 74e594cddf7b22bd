package dev.queueautoscale.formats.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A report for a spreadsheet: a row for each workload, and one for each member of a group. */
public final class ReportCsv {
  /** All but plain words may be taken for a formula, a number or a date, and so may "mar-1". */
  private static final Pattern NOT_PLAINLY_TEXT =
      Pattern.compile(
          "(?i)^(?=\\P{L}|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\\d)");

  /** A spreadsheet that expects semicolons starts a cell after each. */
  private static final Pattern FORMULA_WITHIN = Pattern.compile("(?<=;)(?=[\\s\"]*[=+@-])");

  /** A spreadsheet's cell holds 32,767 characters. */
  private static final int MOST_BREACHES = 90;

  private ReportCsv() {}

  public static String of(Report report) throws IOException {
    StringWriter text = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().build(text)) {
      csv.writeRecord(header());
      for (Report.Entry entry : report.entries()) {
        WorkloadRecord whole = entry.record();
        List<String> row = row(whole, "");
        row.addAll(
            List.of(
                Text.number(whole.workerHours()),
                String.valueOf(entry.breachCount()),
                breaches(entry.breaches())));
        csv.writeRecord(row);
        for (WorkloadRecord member : whole.members()) {
          row = row(member, whole.name());
          row.addAll(List.of("", "", ""));
          csv.writeRecord(row);
        }
      }
    }
    return text.toString();
  }

  private static List<String> header() {
    List<String> names =
        new ArrayList<>(
            List.of(
                "name",
                "member_of",
                "from",
                "to",
                "sla_target_seconds",
                "sla_percentile",
                "verdict"));
    for (Column column : Column.values()) {
      names.addAll(List.of(column.key(), column.key() + "_precision"));
    }
    names.addAll(List.of("overdue_jobs", "observed_seconds", "unobserved_seconds"));
    names.addAll(List.of("worker_hours", "breach_count", "breaches"));
    return names;
  }

  private static List<String> row(WorkloadRecord each, String group) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                asText(each.name()),
                asText(group),
                ReportJson.whole(each.from()).toString(),
                ReportJson.whole(each.to()).toString(),
                Text.number(each.slaTargetSeconds()),
                String.valueOf(each.slaPercentile()),
                word(each.verdict())));
    for (Column column : Column.values()) {
      cells.addAll(List.of(column.number(each).orElse(""), word(column.of(each).precision())));
    }
    cells.add(String.valueOf(each.overdueJobs()));
    cells.add(String.valueOf(each.observedSeconds()));
    cells.add(String.valueOf(each.unobservedSeconds()));
    return cells;
  }

  private static String breaches(List<Happening> all) {
    List<String> latest =
        all.stream()
            .skip(Math.max(0, all.size() - MOST_BREACHES))
            .map(
                each ->
                    "from %s for %s: %s"
                        .formatted(
                            ReportJson.whole(each.start()), ReportWords.length(each), each.text()))
            .toList();
    return asText(String.join(" | ", latest));
  }

  /** As in the JSON. */
  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String asText(String text) {
    String guarded = NOT_PLAINLY_TEXT.matcher(Text.plain(text)).replaceFirst("'");
    return FORMULA_WITHIN.matcher(guarded).replaceAll("'");
  }
}
