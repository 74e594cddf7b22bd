package dev.queueautoscale.domain.placement;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a ceiling on live workers among hosts. A host can't see the others, so each gets a ceiling
 * of its own, and room that one may still be using is given to no other.
 */
public final class Ceilings {
  /**
   * One host's side.
   *
   * @param wanted its target plus the workers that it still has draining
   * @param committed the most that it may have alive already, by its report or any plan it may hold
   */
  public record Need(int wanted, int committed) {}

  private Ceilings() {}

  /** Each host's ceiling, in the order of {@code needs}. Earlier hosts get free room first. */
  public static List<Integer> split(int ceiling, List<Need> needs) {
    long free = Math.max(0, ceiling - needs.stream().mapToLong(Need::committed).sum());
    List<Integer> ceilings = new ArrayList<>(needs.size());
    for (Need need : needs) {
      int granted = (int) Math.min(Math.min(ceiling, need.wanted()), need.committed() + free);
      free -= Math.max(0, granted - need.committed());
      ceilings.add(granted);
    }
    return ceilings;
  }
}
