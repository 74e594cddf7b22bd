package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.List;
import java.util.Locale;

/**
 * One page of the workloads that match a filter, worst first.
 *
 * @param page from 1 to {@code pages}
 */
public record Listing(int matching, int page, int pages, List<WorkloadRow> rows) {
  static final int PAGE_SIZE = 15;

  /** A page that doesn't exist gives the nearest, since workloads come and go between polls. */
  static Listing of(List<WorkloadSummary> workloads, String filter, int wantedPage) {
    String wanted = filter.toLowerCase(Locale.ROOT);
    List<WorkloadRow> rows =
        workloads.stream()
            .filter(
                workload ->
                    contains(workload.name(), wanted)
                        || workload.memberQueues().stream()
                            .anyMatch(queue -> contains(queue, wanted)))
            .map(WorkloadRow::of)
            .sorted(WorkloadRow.WORST_FIRST)
            .toList();
    int pages = Math.max(1, (rows.size() + PAGE_SIZE - 1) / PAGE_SIZE);
    int page = Math.max(1, Math.min(wantedPage, pages));
    return new Listing(
        rows.size(),
        page,
        pages,
        rows.subList((page - 1) * PAGE_SIZE, Math.min(page * PAGE_SIZE, rows.size())));
  }

  private static boolean contains(String name, String wanted) {
    return name.toLowerCase(Locale.ROOT).contains(wanted);
  }
}
