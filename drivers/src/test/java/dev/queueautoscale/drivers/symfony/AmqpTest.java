package dev.queueautoscale.drivers.symfony;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmqpTest {
  private static final String TRANSPORTS =
      """
      framework:
        messenger:
          failure_transport: parked
          transports:
            async: amqp://localhost/%2f/messages
            named: amqp://localhost/%2f/reports
            mail: {dsn: '%env(DSN)%', options: {queues: {high: ~, low: {binding_keys: [low]}}}}
            inline: amqp://localhost/%2f/x?queues[images][binding_keys][0]=a
            parked: amqp://localhost/%2f/dead
            elsewhere: amqp://localhost/other/messages
            table: doctrine://default
      """;

  private final Map<String, Integer> waiting =
      Map.of(
          "messages", 1, "reports", 2, "high", 3, "low", 4, "images", 5, "dead", 6, "foreign", 7);
  private QueueSource source;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve("config/packages")).resolve("messenger.yaml"),
        TRANSPORTS);
    var app =
        new SymfonyApp(
            new WorkerApp(Flags.of(List.of()), directory, Map.of("DSN", "amqp://localhost")));
    QueueSource broker =
        new QueueSource() {
          @Override
          public Map<String, ReadResult> read(List<String> queues, Instant now) {
            return queues.stream()
                .collect(
                    Collectors.toMap(
                        queue -> queue,
                        queue ->
                            new ReadResult.Seen(
                                QueueReading.of(waiting.get(queue), Duration.ZERO))));
          }

          @Override
          public DiscoveryResult discover(List<String> patterns, Instant now) {
            return DiscoveryResult.of(waiting.keySet());
          }
        };
    source =
        new TransportSource(
            broker,
            Routes.of(
                List.of(app), new Amqp(RabbitUrl.parse("amqp://localhost"), "messages"), Map.of()));
  }

  private ReadResult read(String transport) {
    return source.read(List.of(transport), Instant.EPOCH).get(transport);
  }

  @ParameterizedTest
  @CsvSource({"async, 1", "named, 2", "mail, 7", "inline, 5"})
  void aTransportHasTheJobsOfAllItsQueues(String transport, long jobs) {
    assertThat(((ReadResult.Seen) read(transport)).reading().backlog()).isEqualTo(jobs);
  }

  @ParameterizedTest
  @CsvSource({"elsewhere, in the vhost 'other'", "table, not in RabbitMQ"})
  void oneThatIsSomewhereElseIsBlindAndNotEmpty(String transport, String reason) {
    assertThat(((ReadResult.Blind) read(transport)).reason()).contains(reason);
  }

  @Test
  void discoveryFindsOnlyTheAppsTransportsAndNotItsFailures() {
    assertThat(source.discover(List.of("*"), Instant.EPOCH).queues())
        .containsOnly("async", "named", "mail", "inline");
  }
}
