package dev.queueautoscale.bootstrap.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.otel.counter.EventCounters;
import dev.queueautoscale.otel.counter.JobCounters;
import dev.queueautoscale.otel.gauge.SummaryGauges;
import dev.queueautoscale.otel.sdk.Telemetry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExampleMetricsTest {
  private static List<String> metricsIn(String text) {
    return Pattern.compile("queue_autoscale_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"prometheus/rules.yml", "grafana/dashboard.json"})
  void everyMetricThatAnExampleNamesIsExported(String example) throws IOException {
    try (Telemetry telemetry = new Telemetry(Map.of(), true, problem -> {})) {
      new SummaryGauges(
          telemetry.meter(), new ClusterApi(Specimens.overloaded().store.link()), true);
      new JobCounters(telemetry.meter(), new ClusterApi(Specimens.overloaded().store.link()));
      new EventCounters(
              telemetry.meter(),
              new ClusterSettings("shop", true, ClusterTiming.DEFAULT, OptionalInt.empty()))
          .track(Catalog.of(List.of(Workloads.queue("emails", 0, 1))));

      var exported = new ByteArrayOutputStream();
      telemetry.writePrometheusText(exported);

      assertThat(metricsIn(Files.readString(Path.of("../examples", example))))
          .isNotEmpty()
          .isSubsetOf(metricsIn(exported.toString(UTF_8)));
    }
  }
}
