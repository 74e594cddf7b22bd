package dev.queueautoscale.formats.report;

import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.formats.text.Text;
import java.util.Locale;
import java.util.Optional;

/** The marked figures of a report, under the names that its JSON and CSV give them. */
enum Column {
  JOBS,
  LATE_JOBS,
  ON_TIME_PERCENT,
  ARRIVALS,
  DONE_JOBS,
  FAILED_JOBS,
  MEDIAN_WAIT_SECONDS,
  PERCENTILE_WAIT_SECONDS,
  LONGEST_WAIT_SECONDS;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  Figure of(WorkloadRecord record) {
    return switch (this) {
      case JOBS -> record.figures().jobs();
      case LATE_JOBS -> record.figures().lateJobs();
      case ON_TIME_PERCENT -> record.figures().onTimePercent();
      case ARRIVALS -> record.figures().arrivals();
      case DONE_JOBS -> record.figures().doneJobs();
      case FAILED_JOBS -> record.figures().failedJobs();
      case MEDIAN_WAIT_SECONDS -> record.waits().median();
      case PERCENTILE_WAIT_SECONDS -> record.waits().atPercentile();
      case LONGEST_WAIT_SECONDS -> record.waits().longest();
    };
  }

  /** A whole number has no decimals. */
  Optional<String> number(WorkloadRecord record) {
    return of(record).value().map(Text::number);
  }
}
