package dev.queueautoscale.otel.sdk;

import dev.queueautoscale.domain.count.Waits;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.common.Clock;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.metrics.data.AggregationTemporality;
import io.opentelemetry.sdk.metrics.data.HistogramData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.MetricDataType;
import io.opentelemetry.sdk.metrics.export.MetricProducer;
import io.opentelemetry.sdk.resources.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The histogram of waits. The API's own takes jobs one by one, and ours come counted. */
final class WaitHistogram implements MetricProducer {
  /** Some of {@link Waits#BOUNDS}, since each is a series for every queue. */
  private static final List<Double> BOUNDS =
      List.of(1.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 1800.0);

  private final long startedAt = Clock.getDefault().now();
  private volatile Supplier<Map<Attributes, Waits>> waits = Map::of;

  void show(Supplier<Map<Attributes, Waits>> source) {
    waits = source;
  }

  @Override
  public Collection<MetricData> produce(Resource resource) {
    long now = Clock.getDefault().now();
    List<HistogramPointData> points = new ArrayList<>();
    waits.get().forEach((labels, each) -> points.add(point(labels, each, now)));
    return points.isEmpty()
        ? List.of()
        : List.of(
            new Metric(resource, HistogramData.create(AggregationTemporality.CUMULATIVE, points)));
  }

  private HistogramPointData point(Attributes labels, Waits each, long now) {
    List<Long> counts = new ArrayList<>(Collections.nCopies(BOUNDS.size() + 1, 0L));
    for (int i = 0; i < each.buckets().size(); i++) {
      int longest = i < Waits.BOUNDS.size() ? Waits.BOUNDS.get(i) : Integer.MAX_VALUE;
      int bucket = (int) BOUNDS.stream().filter(bound -> bound < longest).count();
      counts.set(bucket, counts.get(bucket) + each.in(i));
    }
    double sum = (double) each.totalMs() / 1000;
    return HistogramPointData.create(
        startedAt, now, labels, sum, false, 0, false, 0, BOUNDS, counts);
  }

  private record Metric(Resource getResource, HistogramData getData) implements MetricData {
    @Override
    public InstrumentationScopeInfo getInstrumentationScopeInfo() {
      return InstrumentationScopeInfo.create("queue-autoscale");
    }

    @Override
    public String getName() {
      return "queue_autoscale.jobs.wait";
    }

    @Override
    public String getDescription() {
      return "How long jobs waited to be picked up";
    }

    @Override
    public String getUnit() {
      return "s";
    }

    @Override
    public MetricDataType getType() {
      return MetricDataType.HISTOGRAM;
    }
  }
}
