package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.domain.decision.Limit;

/** What outranks a strategy: the operator's controls, and workers that can't be started. */
final class Overrides {
  private Overrides() {}

  static Sized apply(Sized sized, Controls controls, ClusterSnapshot standing) {
    if (controls.paused(sized.name())) {
      return sized.overruledBy(new Limit.Paused());
    }
    Sized pinned =
        controls
            .pin(sized.name())
            .filter(pin -> !pin.atMost() || pin.workers() < sized.decision().target())
            .map(
                pin ->
                    sized.overruledBy(
                        new Limit.Pinned(
                            Math.min(pin.workers(), sized.bounds().max()), pin.atMost())))
            .orElse(sized);
    // Or it would hold places that it can't fill, at other workloads' cost.
    int oneMore = sized.observation().workers().running() + 1;
    return standing.crashesEverywhere(sized.name()) && pinned.decision().target() > oneMore
        ? pinned.overruledBy(new Limit.Crashing(oneMore))
        : pinned;
  }
}
