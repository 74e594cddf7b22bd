package dev.queueautoscale.otel.gauge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestStore;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.otel.counter.EventCounters;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InstrumentsTest {
  private final InMemoryMetricReader reader = InMemoryMetricReader.create();
  private final Meter meter =
      SdkMeterProvider.builder().registerMetricReader(reader).build().get("test");
  private final TestCluster cluster = Specimens.overloaded();
  private final TestStore.Link link = cluster.store.link();

  /** Each point as its name and the values of its labels, the cluster's aside. */
  private Map<String, Double> scrape() {
    Map<String, Double> points = new TreeMap<>();
    reader
        .collectAllMetrics()
        .forEach(
            metric ->
                metric
                    .getData()
                    .getPoints()
                    .forEach(
                        point ->
                            points.put(
                                metric.getName().replace("queue_autoscale.", "")
                                    + List.copyOf(
                                        point.getAttributes().toBuilder()
                                            .remove(AttributeKey.stringKey("cluster"))
                                            .build()
                                            .asMap()
                                            .values()),
                                point instanceof DoublePointData real
                                    ? real.getValue()
                                    : (double) ((LongPointData) point).getValue())));
    return points;
  }

  @Test
  void theEightClusterGaugesAreReadAtScrapeTime() {
    new SummaryGauges(meter, new ClusterApi(link), true);
    assertThat(scrape())
        .contains(
            entry("cluster.managers[]", 2.0),
            entry("cluster.workers[]", 20.0),
            entry("cluster.required_workers[]", 45.0),
            entry("cluster.capacity[]", 20.0),
            entry("cluster.utilization[]", 225.0),
            entry("cluster.recommended_hosts[]", 5.0),
            entry("cluster.host.workers[a.example, a]", 10.0),
            entry("cluster.host.capacity[b.example, b]", 10.0));
    cluster.host("c", 10).start();
    cluster.run(2);
    assertThat(scrape()).containsEntry("cluster.managers[]", 3.0);
    link.cut = true;
    assertThat(scrape()).isEmpty();
  }

  @Test
  void aSingleHostReportsOnlyTheGaugesOfBothModes() {
    new SummaryGauges(meter, new ClusterApi(link), false);
    assertThat(scrape())
        .contains(
            entry("workers.target[emails]", 20.0),
            entry("sla.target[emails]", 30.0),
            entry("sla.predicted_pickup[emails]", 100.0),
            entry("sla.breach[emails]", 1.0),
            entry("sla.breach[<idle \"q\">]", 0.0),
            entry("capacity.max_workers[]", 20.0));
    assertThat(scrape().keySet()).noneMatch(name -> name.startsWith("cluster."));
    cluster.source.down = true;
    cluster.run(1);
    assertThat(scrape()).doesNotContainKeys("sla.breach[emails]", "sla.predicted_pickup[emails]");
  }

  @Test
  void countersStartAtZeroAndFollowEvents() {
    EventCounters counters =
        new EventCounters(
            meter, new ClusterSettings("shop", true, ClusterTiming.DEFAULT, OptionalInt.empty()));
    counters.track(
        Catalog.of(Stream.of("emails").map(name -> Workloads.queue(name, 0, 1)).toList()));
    cluster.leader().log.all().forEach(counters::accept);
    assertThat(scrape())
        .containsOnly(
            entry("sla.breaches[emails]", 1.0),
            entry(
                "scaling.actions[up, emails]",
                (double) cluster.leader().log.of(Event.WorkersScaled.class).size()),
            entry("scaling.actions[down, emails]", 0.0),
            entry("cluster.leader_changes[]", 1.0));
  }
}
