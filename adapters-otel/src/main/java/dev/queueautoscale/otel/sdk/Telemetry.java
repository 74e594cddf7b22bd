package dev.queueautoscale.otel.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.exporter.prometheus.PrometheusMetricReader;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/**
 * The OpenTelemetry SDK, started only if something will read it. It sends nothing unless told to.
 */
public final class Telemetry implements AutoCloseable {
  private static final List<String> EXPORT_VARIABLES =
      List.of(
          "OTEL_EXPORTER_OTLP_ENDPOINT",
          "OTEL_EXPORTER_OTLP_METRICS_ENDPOINT",
          "OTEL_METRICS_EXPORTER");

  private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");
  private static final int MOST_COMPLAINTS = 20;

  /** For each instrument. The SDK's default of 2,000 would drop queues. */
  private static final String MOST_SERIES = "50000";

  private final Optional<PrometheusMetricReader> reader;
  private final Optional<OpenTelemetrySdk> sdk;

  /** With {@code scraped}, the metrics can be had as Prometheus's text. */
  public Telemetry(Map<String, String> environment, boolean scraped, Consumer<String> problems) {
    passOnComplaints(problems);
    boolean exported =
        EXPORT_VARIABLES.stream().anyMatch(name -> !environment.getOrDefault(name, "").isBlank());
    reader =
        scraped
            ? Optional.of(PrometheusMetricReader.builder().setOtelScopeLabelsEnabled(false).build())
            : Optional.empty();
    sdk = exported || scraped ? Optional.of(start(exported, reader)) : Optional.empty();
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

  private static OpenTelemetrySdk start(boolean exported, Optional<PrometheusMetricReader> reader) {
    Map<String, String> defaults =
        Map.ofEntries(
            Map.entry("otel.service.name", "queue-autoscale"),
            Map.entry("otel.java.metrics.cardinality.limit", MOST_SERIES),
            Map.entry("otel.metrics.exporter", exported ? "otlp" : "none"),
            Map.entry("otel.exporter.otlp.protocol", "http/protobuf"));
    try {
      return AutoConfiguredOpenTelemetrySdk.builder()
          .addPropertiesSupplier(() -> defaults)
          // We have no traces or logs to export, whatever the workers' variables ask for.
          .addPropertiesCustomizer(
              configured -> Map.of("otel.traces.exporter", "none", "otel.logs.exporter", "none"))
          .addMeterProviderCustomizer(
              (provider, configured) -> reader.map(provider::registerMetricReader).orElse(provider))
          // The last export must come after the drain.
          .disableShutdownHook()
          .build()
          .getOpenTelemetrySdk();
    } catch (ConfigurationException | IllegalArgumentException e) {
      // The SDK quotes the wrong value after a colon, and it may be a header with a key in it.
      throw new BadInputException(
          "the OTEL_* environment variables are wrong: "
              + String.valueOf(e.getMessage()).replaceAll("(?s)[:=].*", ""));
    }
  }

  public Meter meter() {
    return sdk.map(OpenTelemetrySdk::getMeterProvider)
        .orElse(MeterProvider.noop())
        .get("queue-autoscale");
  }

  /** Only our metrics: the SDK's own have no help text, which Prometheus's linter refuses. */
  public synchronized String prometheusText() {
    List<MetricSnapshot> ours =
        reader.orElseThrow().collect().stream()
            .filter(each -> each.getMetadata().getPrometheusName().startsWith("queue_autoscale_"))
            .toList();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(ours));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString(UTF_8);
  }

  @Override
  public void close() {
    sdk.ifPresent(OpenTelemetrySdk::close);
  }
}
