package dev.queueautoscale.brokers.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RabbitUrlTest {
  @ParameterizedTest
  @CsvSource({
    "amqp://, amqp://localhost:5672/%2F, guest, guest",
    "pyamqp://guest@localhost//, amqp://localhost:5672/%2F, guest, guest",
    "amqp://a:b+c%2F@Rabbit_1/%2f, amqp://rabbit_1:5672/%2F, a, b+c/",
    "' AMQPS://a:@[::1]/my%20shop?heartbeat=5', amqps://[::1]:5671/my%20shop, a, ''",
    "amqp://a:p;w@h2:1/x;amqp://a:p;w@h1/x, 'amqp://h1:5672,h2:1/x', a, p;w",
    "amqp://a:b@h//x, amqp://h:5672/%2Fx, a, b"
  })
  void readsAUrlAsAppsWriteIt(String url, String shown, String user, String password) {
    RabbitEndpoint endpoint = RabbitUrl.parse(url);
    assertThat(endpoint).hasToString(shown);
    assertThat(endpoint.login()).isEqualTo(new RabbitEndpoint.Login(user, password));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://a:hunter2@h",
        "amqp://a:hunter2/x@h",
        "amqp://a:12/hunter2@h",
        "amqp://a:hunter2%@h",
        "amqp://a:hunter2@h:70000",
        "amqp://a:hunter2@h1;amqps://a:hunter2@h2",
        "amqp://a:hunter2@h h"
      })
  void refusesAnotherWithoutQuotingIt(String url) {
    assertThatThrownBy(() -> RabbitUrl.parse(url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "http://h:15672, http://h:15672",
    "HTTPS://a:b@h/mq/api/, https://h/mq",
    "http://h:15672/#/queues, http://h:15672"
  })
  void readsAManagementUrlAsABrowserShowsIt(String url, String base) {
    assertThat(RabbitUrl.parseManagement(url).url()).isEqualTo(base);
  }
}
