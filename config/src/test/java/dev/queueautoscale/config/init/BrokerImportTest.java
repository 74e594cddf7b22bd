package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing here connects. */
class BrokerImportTest {
  @TempDir private Path directory;

  private TestApp celery(String settings) throws IOException {
    return new TestApp(directory)
        .file("shop/celery.py", "from celery import Celery\napp = Celery('shop')")
        .file("shop/settings.py", settings);
  }

  @Test
  void celeryOnRabbitMqDiscoversNoQueueWithoutTheManagementApi() throws IOException {
    TestApp app = celery("CELERY_BROKER_URL = 'amqp://shop:hunter2@127.0.0.1:1//'");
    assertThat(app.init()).contains("add management_url").doesNotContain("hunter2");
    assertThat(app.written()).contains("amqp://shop:").doesNotContain("hunter2", "\"*\"");
  }

  @Test
  void withItTheRestAreDiscovered() throws IOException {
    TestApp app = celery("CELERY_BROKER_URL = 'amqp://127.0.0.1:1//'");
    app.managementUrl = Optional.of("http://watcher:hunter2@127.0.0.1:2");
    assertThat(app.init()).doesNotContain("hunter2");
    assertThat(app.written())
        .contains("management_url: \"http://watcher:${", "\"*\"")
        .doesNotContain("hunter2");
  }

  @Test
  void celeryOnSqsKeepsItsRegionAndPrefix() throws IOException {
    TestApp app =
        celery(
            "CELERY_BROKER_URL = 'sqs://'\nOPTIONS = {'region': 'eu-west-1', 'queue_name_prefix': 'shop-'}");
    app.init();
    assertThat(app.pools()).singleElement().asString().startsWith("celery 0-10");
    assertThat(app.load().connections().get("main").store().description())
        .isEqualTo("SQS in eu-west-1, queues shop-*");
  }

  @Test
  void laravelOnSqsLeavesItsKeysInTheApp() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file("artisan", "")
            .file(
                ".env",
                "QUEUE_CONNECTION=sqs\nSQS_QUEUE=jobs\nAWS_DEFAULT_REGION=eu-west-1\nAWS_SECRET_ACCESS_KEY=hunter2");
    app.init();
    assertThat(app.pools())
        .containsExactly("jobs 0-10: php artisan queue:work --sleep=1 --queue=jobs");
    assertThat(app.written()).contains("driver: laravel-sqs").doesNotContain("hunter2");
  }

  @Test
  void symfonysTransportsOnRabbitMqShareAConnection() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file(
                "config/packages/messenger.yaml",
                """
                framework:
                  messenger:
                    transports:
                      async: '%env(MESSENGER_TRANSPORT_DSN)%'
                      mail: {dsn: '%env(MESSENGER_TRANSPORT_DSN)%', options: {queues: {high: ~, low: ~}}}
                """);
    app.environment.put("MESSENGER_TRANSPORT_DSN", "amqp://shop:hunter2@127.0.0.1:1/%2f/messages");
    app.init();
    assertThat(app.pools()).map(pool -> pool.split(" ")[0]).containsExactly("async", "mail");
    assertThat(app.written())
        .containsOnlyOnce("url: ${MESSENGER_TRANSPORT_DSN}")
        .doesNotContain("hunter2");
  }

  @Test
  void theUrlOfAnSqsQueueIsEnough() throws IOException {
    TestApp app = new TestApp(directory);
    app.url = Optional.of("http://127.0.0.1:1/123456789012/emails");
    app.environment.put("AWS_REGION", "eu-west-1");
    app.init();
    assertThat(app.pools()).containsExactly("emails 0-10: worker emails");
    assertThat(app.written())
        .contains("driver: sqs", "region: eu-west-1", "endpoint: \"http://127.0.0.1:1\"");
  }

  @Test
  void anAmqpUrlAloneIsNot() {
    TestApp app = new TestApp(directory);
    app.url = Optional.of("amqp://127.0.0.1:1");
    assertThatThrownBy(app::init)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("--management-url");
  }
}
