package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** A shared store that can be emptied, and that each host reaches over a link that can fail. */
public final class TestStore {
  private final Clock clock;
  private final ClusterTiming timing;
  public CheckpointStore checkpoints;
  private CoordinationStore data;
  private ControlStore orders;

  /** Stands between every host and the data. */
  public UnaryOperator<CoordinationStore> through = UnaryOperator.identity();

  public TestStore(Clock clock, ClusterTiming timing) {
    this.clock = clock;
    this.timing = timing;
    restartEmpty();
  }

  public void restartEmpty() {
    checkpoints = CheckpointStore.inMemory();
    data = new InMemoryCoordinationStore(clock, timing, checkpoints);
    orders = ControlStore.inMemory(clock);
  }

  public ControlStore controls() {
    return new ControlStore() {
      @Override
      public Optional<Controls> read() {
        return orders.read();
      }

      @Override
      public Controls update(BiFunction<Controls, Instant, Controls> change) {
        return orders.update(change);
      }
    };
  }

  public CoordinationStore data() {
    return data;
  }

  public Link link() {
    return new Link();
  }

  /** One host's way to the store. */
  public final class Link implements CoordinationStore {
    public boolean cut;

    /** The next publication times out, and is left in {@link #inFlight} to arrive later. */
    public boolean delayNextPublish;

    public final List<BooleanSupplier> inFlight = new ArrayList<>();

    private CoordinationStore reach() {
      if (cut) {
        throw new StoreException("the link is cut");
      }
      return through.apply(data);
    }

    @Override
    public HeartbeatReply beat(Heartbeat heartbeat, Lease offered) {
      return reach().beat(heartbeat, offered);
    }

    @Override
    public Roster roster() {
      return reach().roster();
    }

    @Override
    public boolean publish(Lease lease, Publication publication) {
      if (delayNextPublish) {
        delayNextPublish = false;
        inFlight.add(() -> through.apply(data).publish(lease, publication));
        throw new StoreException("timed out");
      }
      return reach().publish(lease, publication);
    }

    @Override
    public Map<String, Checkpoint> checkpoints(List<String> workloads) {
      return reach().checkpoints(workloads);
    }

    @Override
    public Optional<ClusterSummary> summary() {
      return reach().summary();
    }

    @Override
    public Instant now() {
      return reach().now();
    }

    @Override
    public void leave(ManagerIdentity identity) {
      reach().leave(identity);
    }

    @Override
    public void close() {}
  }
}
