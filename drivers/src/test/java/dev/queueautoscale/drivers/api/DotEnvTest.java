package dev.queueautoscale.drivers.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.laravel.LaravelApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DotEnvTest {
  @TempDir private Path app;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "P=\"${APP_NAME}_\" | shop_",
        "P=${APP_NAME}-${OUTER}: | shop-out:",
        "P='${APP_NAME}' | ${APP_NAME}",
        "P=\"\\${APP_NAME}\" | ${APP_NAME}",
        "P=${UNSET}_ | ${UNSET}_",
        "P=$APP_NAME | $APP_NAME",
        "export P = a # note | a",
        "P=\"a # b\" # note | a # b",
        "P=a~P=b | b",
        "P=a\\b | a\\b",
        "P=a~KEY=\"x~P=b~\" | a",
        "P=a~# P=b | a",
        "OUTER=in~P=${OUTER} | out"
      })
  void readsAValueAsTheAppDoes(String lines, String value) throws IOException {
    Files.writeString(app.resolve(".env"), "\uFEFFAPP_NAME=shop\r\n" + lines.replace("~", "\r\n"));
    assertThat(DotEnv.of(app, Map.of("OUTER", "out"))).containsEntry("P", value);
  }

  @Test
  void theEnvironmentsOwnFileReplacesTheUsualOne() throws IOException {
    Files.writeString(app.resolve(".env"), "A=1\nB=1");
    Files.writeString(app.resolve(".env.production"), "A=2");
    assertThat(DotEnv.of(app, Map.of("APP_ENV", "production")))
        .containsEntry("A", "2")
        .doesNotContainKey("B");
  }

  @Test
  void aPrefixOfNullIsNone() {
    assertThat(new LaravelApp(app, Map.of("REDIS_PREFIX", "null")).redisPrefixes())
        .containsExactly("");
  }
}
