package dev.queueautoscale.bootstrap.remote;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import java.util.Optional;

/**
 * Follows one manager through a cluster's summaries. Its workers vanish from them with it, which
 * shows that they have ended only if it was shutting down.
 */
public final class Attendance {
  private final String managerId;
  private boolean staying;
  private boolean listed;

  public Attendance(String managerId) {
    this.managerId = managerId;
  }

  public void see(Optional<ClusterSummary> summary) {
    Optional<ManagerSummary> manager =
        summary.stream()
            .flatMap(each -> each.managers().stream())
            .filter(each -> each.managerId().equals(managerId))
            .findFirst();
    listed = manager.isPresent();
    staying = manager.map(each -> !each.leaving()).orElse(staying);
  }

  /** Whether it has gone without a word, as one does that hangs or is cut off. */
  public boolean droppedOut() {
    return staying && !listed;
  }
}
