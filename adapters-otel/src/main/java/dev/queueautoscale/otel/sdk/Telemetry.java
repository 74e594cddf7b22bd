package dev.queueautoscale.otel.sdk;

import dev.queueautoscale.domain.count.Waits;
import dev.queueautoscale.formats.text.Text;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.exporter.prometheus.PrometheusMetricReader;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.metrics.ExemplarFilter;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/**
 * The OpenTelemetry SDK, started only if something will read it. It sends nothing unless told to.
 */
public final class Telemetry implements AutoCloseable {
  private static final List<String> ENDPOINTS =
      List.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_METRICS_ENDPOINT");

  private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");
  private static final int MOST_COMPLAINTS = 20;

  /** For each instrument. The SDK's default of 2,000 would drop queues. */
  private static final int MOST_SERIES = 50_000;

  private final Optional<PrometheusMetricReader> reader;
  private final Optional<OpenTelemetrySdk> sdk;
  private final WaitHistogram waits = new WaitHistogram();

  /** With {@code scraped}, the metrics can be had as Prometheus's text. */
  public Telemetry(Map<String, String> environment, boolean scraped, Consumer<String> problems) {
    passOnComplaints(problems);

    Optional<PrometheusMetricReader> own = reader(scraped);
    Optional<OpenTelemetrySdk> started = Optional.empty();
    try {
      started = asksForOtlp(environment) ? Optional.of(exporting(own)) : started;
    } catch (ConfigurationException | IllegalArgumentException e) {
      // The SDK quotes the wrong value after a colon, and it may be a header with a key in it.
      problems.accept(
          "OpenTelemetry: exporting nothing, since the OTEL_* variables can't be used: "
              + String.valueOf(e.getMessage()).replaceAll("(?s)[:=].*", ""));
      own = reader(scraped);
    }
    reader = own;
    sdk = started.or(() -> reader.map(this::scrapedOnly));
  }

  /** Workers share the environment, and may name exporters that we don't have. */
  private static boolean asksForOtlp(Map<String, String> environment) {
    String exporters = environment.getOrDefault("OTEL_METRICS_EXPORTER", "");
    return exporters.isBlank()
        ? ENDPOINTS.stream().anyMatch(name -> !environment.getOrDefault(name, "").isBlank())
        : List.of(exporters.strip().split("\\s*,\\s*")).contains("otlp");
  }

  private static Optional<PrometheusMetricReader> reader(boolean scraped) {
    return scraped
        ? Optional.of(PrometheusMetricReader.builder().setOtelScopeLabelsEnabled(false).build())
        : Optional.empty();
  }

  private OpenTelemetrySdk scrapedOnly(PrometheusMetricReader reader) {
    return OpenTelemetrySdk.builder()
        .setMeterProvider(
            SdkMeterProvider.builder()
                .setExemplarFilter(ExemplarFilter.alwaysOff())
                .registerMetricProducer(waits)
                .registerMetricReader(reader, type -> MOST_SERIES)
                .build())
        .build();
  }

  /** Each complaint, such as a failed export, goes once, with no stack trace or URL's password. */
  private static void passOnComplaints(Consumer<String> problems) {
    Set<String> said = new HashSet<>();
    SDK_LOG.setUseParentHandlers(false);
    SDK_LOG.setLevel(Level.WARNING);
    SDK_LOG.addHandler(
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord entry) {
            String message =
                String.valueOf(entry.getMessage()).replaceAll("://[^/\\s]*@", "://***@");
            if (said.size() < MOST_COMPLAINTS && said.add(message)) {
              problems.accept("OpenTelemetry: " + Text.plain(message));
            }
          }
        });
  }

  private OpenTelemetrySdk exporting(Optional<PrometheusMetricReader> reader) {
    Map<String, String> defaults =
        Map.of(
            "otel.service.name", "queue-autoscale", "otel.exporter.otlp.protocol", "http/protobuf");
    // We have no traces or logs to export, whatever the workers' variables ask for.
    Map<String, String> fixed =
        Map.ofEntries(
            Map.entry("otel.metrics.exporter", "otlp"),
                Map.entry("otel.java.metrics.cardinality.limit", String.valueOf(MOST_SERIES)),
            Map.entry("otel.traces.exporter", "none"), Map.entry("otel.logs.exporter", "none"),
            Map.entry("otel.traces.sampler", "always_off"), Map.entry("otel.propagators", "none"));
    return AutoConfiguredOpenTelemetrySdk.builder()
        .addPropertiesSupplier(() -> defaults)
        .addPropertiesCustomizer(configured -> fixed)
        .addMeterProviderCustomizer(
            (provider, configured) ->
                reader
                    .map(own -> provider.registerMetricReader(own, type -> MOST_SERIES))
                    .orElse(provider)
                    .registerMetricProducer(waits))
        // The last export must come after the drain.
        .disableShutdownHook()
        .build()
        .getOpenTelemetrySdk();
  }

  /** Exports a histogram of them, asking at each collection. */
  public void showWaits(Supplier<Map<Attributes, Waits>> byLabels) {
    waits.show(byLabels);
  }

  public Meter meter() {
    return sdk.map(OpenTelemetrySdk::getMeterProvider)
        .orElse(MeterProvider.noop())
        .get("queue-autoscale");
  }

  /** Only our metrics: the SDK's own have no help text, which Prometheus's linter refuses. */
  public synchronized void writePrometheusText(OutputStream out) throws IOException {
    List<MetricSnapshot> ours =
        reader.orElseThrow().collect().stream()
            .filter(each -> each.getMetadata().getPrometheusName().startsWith("queue_autoscale_"))
            .toList();
    PrometheusTextFormatWriter.create().write(out, new MetricSnapshots(ours));
  }

  @Override
  public void close() {
    sdk.ifPresent(OpenTelemetrySdk::close);
  }
}
