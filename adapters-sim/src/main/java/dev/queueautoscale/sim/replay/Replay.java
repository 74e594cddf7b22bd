package dev.queueautoscale.sim.replay;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.formats.observation.DecisionLine;
import dev.queueautoscale.formats.observation.ObservationReader;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns recorded observations into decisions, with the manager's own sizing and no host limit. */
public final class Replay {
  private final Function<String, Optional<WorkloadSettings>> settings;
  private final UnaryOperator<String> unknownWorkload;
  private final Map<String, Sizer> sizers = new HashMap<>();
  private final Map<String, SizingState> states = new HashMap<>();

  /** Both take a workload's name; {@code unknownWorkload} words the error if it has no settings. */
  public Replay(
      Function<String, Optional<WorkloadSettings>> settings,
      UnaryOperator<String> unknownWorkload) {
    this.settings = settings;
    this.unknownWorkload = unknownWorkload;
  }

  /** Flushes each decision before it reads on, and stops early if nobody reads {@code out}. */
  public void run(ObservationReader in, PrintWriter out) {
    for (Optional<Observation> next = in.next(); next.isPresent(); next = in.next()) {
      out.print(DecisionLine.of(next.get(), decide(next.get(), in)));
      out.flush();
      if (out.checkError()) {
        return;
      }
    }
    if (sizers.isEmpty()) {
      in.warn("there are no observations");
    }
  }

  private Decision decide(Observation seen, ObservationReader in) {
    Sizer sizer = sizers.computeIfAbsent(seen.workload(), name -> new Sizer(settingsOf(name, in)));
    Optional<SizingState> before = Optional.ofNullable(states.get(seen.workload()));
    if (before.filter(state -> seen.at().isBefore(state.measured().at())).isPresent()) {
      in.warn(
          "at goes back in time, so sizing starts afresh; if these lines are one run, sort them");
    }
    Sizer.Result result = sizer.size(before, seen);
    result.state().ifPresent(next -> states.put(seen.workload(), next));
    return result.decision();
  }

  private WorkloadSettings settingsOf(String name, ObservationReader in) {
    return settings.apply(name).orElseThrow(() -> in.problem(unknownWorkload.apply(name)));
  }
}
