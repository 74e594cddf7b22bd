package dev.queueautoscale.bootstrap.trial;

import com.google.inject.Module;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.bootstrap.wiring.DryRunModule;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.sim.trial.Trial;
import dev.queueautoscale.sim.trial.TrialReport;
import java.util.Optional;
import java.util.function.Supplier;

/** A manager's dry run, and the trial that follows its summaries. */
public final class DryRun implements EventSink {
  private final Clock clock = new SystemClock();
  private final CoordinationStore store = new InMemoryCoordinationStore(clock);
  private final Beside beside;
  private final Trial trial;

  public DryRun(Supplier<Catalog> catalog, Beside beside) {
    this.beside = beside;
    this.trial = new Trial(name -> catalog.get().find(name), beside);
  }

  public Module overrides() {
    return new DryRunModule(clock, store, beside.given() ? Optional.of(beside) : Optional.empty());
  }

  /** Decisions are announced once the summary that holds them is published. */
  @Override
  public void accept(Event event) {
    if (event instanceof Event.ScalingDecisionMade) {
      store.summary().ifPresent(trial::see);
    }
  }

  public TrialReport finish() {
    return trial.finish();
  }
}
