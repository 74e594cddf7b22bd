package dev.queueautoscale.web.dashboard;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.queueautoscale.application.summary.ManagerSummary;
import java.util.List;

/**
 * A manager, without the parts of its summary that grow with the number of workloads.
 *
 * @param restartRolling how many workloads are still replacing their workers
 */
public record ManagerRow(
    @JsonUnwrapped
        @JsonIgnoreProperties({
          "queue_workers",
          "group_workers",
          "unsized_workloads",
          "restart",
          "workers"
        })
        ManagerSummary manager,
    int restartRolling,
    List<String> restartHalted) {
  static ManagerRow of(ManagerSummary manager) {
    return new ManagerRow(manager, manager.restart().rolling().size(), manager.restart().halted());
  }
}
