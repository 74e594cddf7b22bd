package dev.queueautoscale.formats.report;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Verdict;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A report for programs: each figure is a plain number, and its mark is under "precision". */
public record ReportJson(String app, Instant from, Instant to, List<Workload> workloads) {
  record Workload(
      @JsonUnwrapped Queue queue,
      double workerHours,
      List<Queue> members,
      long breachCount,
      List<Breach> breaches) {}

  record Queue(
      String name,
      double slaTargetSeconds,
      int slaPercentile,
      Verdict verdict,
      long overdueJobs,
      long observedSeconds,
      long unobservedSeconds,
      Map<String, Figure.Precision> precision,
      @JsonAnyGetter Map<String, Optional<BigDecimal>> values) {}

  record Breach(Instant start, long lengthSeconds, boolean ongoing, String cause) {}

  public static ReportJson of(String app, Report report) {
    return new ReportJson(
        app,
        whole(report.window().from()),
        whole(report.window().to()),
        report.entries().stream().map(ReportJson::workload).toList());
  }

  private static Workload workload(Report.Entry entry) {
    return new Workload(
        queue(entry.record()),
        entry.record().workerHours(),
        entry.record().members().stream().map(ReportJson::queue).toList(),
        entry.breachCount(),
        entry.breaches().stream().map(ReportJson::breach).toList());
  }

  private static Queue queue(WorkloadRecord each) {
    Map<String, Figure.Precision> marks = new LinkedHashMap<>();
    Map<String, Optional<BigDecimal>> values = new LinkedHashMap<>();
    for (Column column : Column.values()) {
      marks.put(column.key(), column.of(each).precision());
      values.put(column.key(), column.number(each).map(BigDecimal::new));
    }
    return new Queue(
        each.name(),
        each.slaTargetSeconds(),
        each.slaPercentile(),
        each.verdict(),
        each.overdueJobs(),
        each.observedSeconds(),
        each.unobservedSeconds(),
        marks,
        values);
  }

  private static Breach breach(Happening each) {
    return new Breach(whole(each.start()), ReportWords.seconds(each), each.ongoing(), each.text());
  }

  static Instant whole(Instant at) {
    return at.truncatedTo(ChronoUnit.SECONDS);
  }
}
