package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects. */
class BrokersConfigTest {
  @TempDir private Path directory;
  private final Map<String, String> environment = new HashMap<>();

  private Config load(String keys, String rest) throws IOException {
    String yaml =
        "app: shop\nconnections:\n  main: {%s, command: [sh, \"{queue}\"]}\n%s\n"
            .formatted(keys, rest);
    try (Config config =
        new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), environment)
            .whole()) {
      return config;
    }
  }

  private String shown(String keys) throws IOException {
    return load(keys, "queues: {q: {}}").connections().get("main").store().description();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "driver: rabbitmq, url: 'amqps://a:hunter2@h/shop', management_url: 'https://b:hunter2@h' | amqps://h:5671/shop, through https://h",
        "driver: celery, url: 'amqp://a:hunter2@h//' | amqp://h:5672/%2F",
        "driver: symfony, url: 'amqp://a:hunter2@h/%2f/messages' | amqp://h:5672/%2F",
        "driver: sqs, region: EU-West-1 | SQS in eu-west-1",
        "driver: sqs, env: {AWS_REGION: us-gov-west-1, AWS_ENDPOINT_URL: 'http://h:1/'} | SQS in us-gov-west-1 at http://h:1",
        "driver: celery, url: 'sqs://', prefix: shop- | SQS in us-east-1, queues shop-*",
        "driver: celery, url: 'sqs://id:hunter2/x@h:9324', region: eu-west-1 | SQS in eu-west-1 at http://h:9324"
      })
  void theKeysSayWhereTheQueuesAre(String keys, String place) throws IOException {
    assertThat(shown(keys)).isEqualTo(place);
  }

  @Test
  void aLaravelAppsOwnVariablesDoToo() throws IOException {
    Files.writeString(
        directory.resolve(".env"),
        "AWS_DEFAULT_REGION=us-east-1\r\nSQS_PREFIX=https://sqs.eu-west-1.amazonaws.com/123456789012/\r\nSQS_SUFFIX=-live");
    assertThat(shown("driver: laravel-sqs"))
        .isEqualTo("SQS in eu-west-1, account 123456789012, queues *-live");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "driver: rabbitmq | url is missing",
        "driver: rabbitmq, url: 'http://a:hunter2@h' | url must be like amqp://",
        "driver: rabbitmq, url: 'amqp://h', management_url: 'a:hunter2@h:15672' | management_url must be like http://",
        "driver: rabbitmq, url: 'amqps://h', ca_file: c.yaml | ca_file must name a readable file of PEM",
        "driver: celery, url: 'amqp://a:hunter2#@h' | url must be like amqp://",
        "driver: celery, url: 'amqp://h', prefix: x | prefix doesn't apply to the broker",
        "driver: celery, url: 'redis://h', region: eu-west-1 | region doesn't apply to the broker",
        "driver: celery, url: 'sqs://id:hunter2%@' | url must be like sqs://",
        "driver: symfony, url: 'amqp://h', table: x | table doesn't apply to the transport",
        "driver: sqs | region is missing",
        "driver: sqs, region: eu-west-1a | region must be a region",
        "driver: sqs, region: eu-west-1, endpoint: 'http://a:hunter2@h' | endpoint must be like",
        "driver: sqs, region: eu-west-1, lag_seconds: -1 | lag_seconds must be",
        "driver: laravel-sqs, prefix: shop | prefix must be like https://sqs."
      })
  void aMistakeIsNamedWithoutItsSecret(String keys, String problem) {
    assertThatThrownBy(() -> shown(keys))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("c.yaml:3: connections.main." + problem)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "driver: celery, url: 'amqp://h', management_url: 'http://h'",
        "driver: celery, url: 'sqs://', prefix: shop-",
        "driver: laravel-sqs, suffix: -live"
      })
  void queuesAreDiscoveredUnaskedWhereTheyAreSurelyTheApps(String keys) throws IOException {
    assertThat(load(keys, "").catalog().templates()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "driver: celery, url: 'sqs://' | queues",
        "driver: laravel-sqs | queues",
        "driver: celery, url: 'amqp://h' | management_url"
      })
  void elsewhereTheyMustBeNamed(String keys, String fix) {
    assertThatThrownBy(() -> load(keys, ""))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(fix);
  }

  @Test
  void celerysStopDependsOnItsBroker() throws IOException {
    List<StopPlan> plans = new ArrayList<>();
    for (String scheme : List.of("redis", "amqp", "sqs")) {
      Config config = load("driver: celery, url: '" + scheme + "://h'", "queues: {q: {}}");
      plans.add(config.catalog().configured().get(0).command().conduct().stopPlan());
    }
    assertThat(plans).map(plan -> plan.openPop().isPresent()).containsExactly(true, false, false);
    assertThat(plans).map(plan -> plan.longPoll().isPresent()).containsExactly(false, false, true);
  }
}
