package dev.queueautoscale.redis.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "redis://my_redis:7000 | redis://my_redis:7000/0 | '' | ''",
        "REDISS://Host/3 | rediss://host:6379/3 | '' | ''",
        "redis://[::1]:7000/ | redis://[::1]:7000/0 | '' | ''",
        "rediss://h/0?ssl_cert_reqs=required | rediss://h:6379/0 | '' | ''",
        "rediss://:a?b@h?ssl_cert_reqs=CERT_NONE&db=4&socket_timeout=5 | rediss://h:6379/4 | '' | a?b",
        "redis://h?password=p%40ss | redis://h:6379/0 | '' | p@ss",
        "redis://secret@host | redis://host:6379/0 | '' | secret",
        "redis://app:p@s/s#w:o+r d%21@host | redis://host:6379/0 | app | p@s/s#w:o+r d!",
        "redis-sentinel://:pw@b,a:5000/main/2 | redis-sentinel://a:5000,b:26379/main/2 | '' | pw",
        "rediss-cluster://a,b | rediss-cluster://a:6379,b:6379/0 | '' | ''"
      })
  void readsEveryPart(String url, String shown, String user, String password) {
    RedisEndpoint endpoint = RedisUrl.parse(url);
    assertThat(List.of(endpoint.toString(), endpoint.access().user(), endpoint.access().password()))
        .containsExactly(shown, user, password);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host:6379",
        "http://:hunter2@host",
        "redis://:hunter2%zz@host",
        "redis://:hunter2@host:99999",
        "redis://:hunter2@a,b",
        "redis://:hunter2",
        "redis://host?secret=hunter2",
        "rediss://host?ssl_cert_reqs=hunter2",
        "redis-sentinel://:hunter2@a",
        "redis-cluster://a/1"
      })
  void refusesWithoutQuotingTheUrl(String url) {
    assertThatThrownBy(() -> RedisUrl.parse(url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasNoCause()
        .hasMessageNotContaining("hunter2");
  }
}
