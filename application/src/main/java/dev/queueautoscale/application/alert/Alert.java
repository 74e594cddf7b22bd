package dev.queueautoscale.application.alert;

import java.time.Instant;
import java.util.List;

/** One message to the operator. Workloads that have the same trouble at once share it. */
public record Alert(String cluster, Kind kind, Instant at, List<Subject> subjects) {
  /** What an operator can be told. */
  public enum Kind {
    PREDICTED_BREACH("Jobs are about to be late"),
    BREACH("Jobs are late"),
    RECOVERY("Jobs are on time again"),
    CRASH_LOOP("Workers keep crashing"),
    STUCK_WORKER("A worker seems to be stuck"),
    JOB_CUT("A stop has cut a job short"),
    RESTART_HALTED("A restart has halted"),
    FAILURE_SURGE("Many jobs are failing"),
    BLIND_SOURCE("Queues can't be read"),
    FLEET("A fleet can't be scaled"),
    SATURATION("More workers don't help"),
    UNSERVED("No host serves these queues"),
    CAPACITY_SHORTFALL("The hosts can't hold the workers needed");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  /** The workload is empty where the whole cluster is meant. */
  public record Subject(String workload, String detail) {}
}
