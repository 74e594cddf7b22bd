package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One page of the workloads that match a filter, worst first.
 *
 * @param page from 1 to {@code pages}
 */
public record Listing(int matching, int page, int pages, List<WorkloadRow> rows) {
  static final int PAGE_SIZE = 15;

  /** A page that doesn't exist gives the nearest, since workloads come and go between polls. */
  static Listing of(List<WorkloadSummary> workloads, String filter, int wantedPage) {
    String wanted = filter.strip().toLowerCase(Locale.ROOT);
    List<WorkloadRow> rows =
        workloads.stream()
            .filter(workload -> matches(workload, wanted))
            .map(WorkloadRow::of)
            .sorted(WorkloadRow.WORST_FIRST)
            .toList();
    int pages = Math.max(1, (rows.size() + PAGE_SIZE - 1) / PAGE_SIZE);
    int page = Math.max(1, Math.min(wantedPage, pages));
    int end = Math.min(page * PAGE_SIZE, rows.size());
    return new Listing(rows.size(), page, pages, rows.subList((page - 1) * PAGE_SIZE, end));
  }

  private static boolean matches(WorkloadSummary workload, String wanted) {
    return Stream.concat(Stream.of(workload.name()), workload.memberQueues().stream())
        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(wanted));
  }
}
