package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.share.Room;
import java.util.List;
import java.util.Map;

/** The room on some hosts and under some caps. It only tells what fits, and not where it goes. */
final class HostRoom implements Room {
  private final List<Places> places;
  private final Map<String, Integer> mostPerHost;
  private final CapRoom caps;
  private final Layout layout;
  private int left;

  HostRoom(List<Places> places, Map<String, Integer> mostPerHost, CapRoom caps) {
    this.places = places;
    this.mostPerHost = mostPerHost;
    this.caps = caps;
    this.layout = new Layout(places, mostPerHost);
    this.left = places.stream().mapToInt(Places::all).sum();
  }

  @Override
  public int take(String workload, int workers) {
    int wanted = caps.allowed(workload, Math.min(workers, left));
    int taken = 0;
    for (int i = 0; i < places.size() && taken < wanted; i++) {
      Slots host = layout.hosts().get(i);
      int here = Math.min(wanted - taken, host.space(workload));
      if (here > 0) {
        host.add(workload, here);
        taken += here;
      }
    }
    while (taken < wanted && layout.squeezeIn(workload)) {
      taken++;
    }
    caps.spend(workload, taken);
    left -= taken;
    return taken;
  }

  @Override
  public Room part(double share) {
    List<Places> smaller = places.stream().map(each -> each.scaled(share)).toList();
    HostRoom part = new HostRoom(smaller, mostPerHost, caps.part(share));
    part.left = (int) Math.round(share * left);
    return part;
  }
}
