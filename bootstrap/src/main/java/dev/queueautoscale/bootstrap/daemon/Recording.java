package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryRecorder;
import dev.queueautoscale.application.history.HistoryStore;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;

/** Records a manager's history, on a thread of its own. */
public final class Recording {
  private Recording() {}

  /** Goes on until {@code resources} are closed, which closes the {@code store} too. */
  public static History start(
      String managerId, ClusterApi api, HistoryStore store, ConsoleLog log, Closeables resources) {
    HistoryRecorder recorder =
        resources.add(new HistoryRecorder(managerId, api::cluster, store, log::warn));
    resources.add(new Periodic("record", HistoryRecorder.TICK, recorder::tick));
    return recorder.history();
  }
}
