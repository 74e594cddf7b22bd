package dev.queueautoscale.application.remote;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.domain.observation.WorkerCounts;
import java.time.Duration;
import java.util.List;

/**
 * A remote fleet at the start of a tick.
 *
 * @param counts for sizing, to which a worker is booting from the moment that it is asked for
 * @param started the workers that really exist and have not been told to stop
 * @param known false until its size has been read
 * @param awaited whether the first attempt at that is still under way
 */
public record FleetView(
    WorkerCounts counts,
    int started,
    int draining,
    boolean known,
    boolean awaited,
    List<Duration> boots,
    List<Trouble> troubles,
    List<String> notices) {}
