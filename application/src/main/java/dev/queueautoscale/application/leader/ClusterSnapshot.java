package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.control.Controls;
import java.time.Instant;
import java.util.OptionalInt;

/**
 * The cluster at the start of a tick.
 *
 * @param settling whether some hosts' workers may be missing from the counts, so none is taken away
 * @param awaitedHosts present while so many may be missing that no plan can be made
 * @param now by this host's steady clock
 * @param storeTime when the lease was renewed, by the store's clock
 * @param clusterTime the store's time, carried on steadily; checkpoints pass between leaders, so
 *     observations are timed by it and by no host's
 */
record ClusterSnapshot(
    ManagerConfig config,
    Roster roster,
    Pools pools,
    Controls controls,
    boolean settling,
    OptionalInt awaitedHosts,
    Instant now,
    Instant storeTime,
    Instant clusterTime) {}
