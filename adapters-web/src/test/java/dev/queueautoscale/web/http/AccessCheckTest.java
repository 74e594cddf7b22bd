package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.util.Base64;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessCheckTest {
  private static int status(String authorization) {
    return new AccessCheck(Optional.of("open:sesame"))
        .check(new DefaultHttpHeaders().set("Authorization", authorization))
        .map(Response::status)
        .orElse(200);
  }

  @ParameterizedTest
  @CsvSource({
    "anyone:open:sesame, 200",
    ":open:sesame, 200",
    "open:sesame, 401",
    "anyone:, 401",
    "anyone, 401"
  })
  void theTokenIsThePasswordOfAnyUser(String credentials, int expected) {
    assertThat(status("Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer open:sesame", "bearer open:sesame"})
  void aBearerOfTheTokenGetsIn(String authorization) {
    assertThat(status(authorization)).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Basic",
        "Basic !!!",
        "Bearer ",
        "Bearer open",
        "open:sesame",
        "Digest open:sesame"
      })
  void anythingElseIsRefused(String authorization) {
    assertThat(status(authorization)).isEqualTo(401);
  }
}
