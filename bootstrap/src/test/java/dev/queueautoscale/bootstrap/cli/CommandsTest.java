package dev.queueautoscale.bootstrap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir private Path directory;

  private Path config(String connection) throws IOException {
    return Files.writeString(
        directory.resolve("c.yaml"),
        "app: a\nstate_dir: state\nconnections: {main: {"
            + connection
            + ", command: [touch, started], env: {KEY: hunter2}}}\nqueues: {emails: {profile: critical}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "demo", "check", "status", "cluster", "replay", "simulate"})
  void everyCommandHasHelp(String command) {
    Invocation help = Invocation.of("", command, "--help");
    assertThat(help.code()).isZero();
    assertThat(help.out()).contains("Usage: queue-autoscale " + command);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run -c missing.yaml",
        "replay -c missing.yaml",
        "run --replace --dry-run",
        "run --report trial.html",
        "demo --seconds 0",
        "simulate --sla 0",
        "simulate missing.csv",
        "simulate --min 5 --max 2",
        "runn",
        "status --jsn"
      })
  void badUsageExitsTwoWithoutAStackTrace(String arguments) {
    Invocation result = Invocation.of("", (Object[]) arguments.split(" "));
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).isNotBlank().doesNotContain("\tat ");
  }

  @Test
  void aRecordingThatCannotBeWrittenStopsTheRunBeforeAnyWorker() throws IOException {
    assertThat(
            Invocation.of(
                    "",
                    "run",
                    "-c",
                    config("driver: redis-list, url: 'redis://127.0.0.1:1'"),
                    "--record",
                    directory.resolve("no/such"))
                .code())
        .isEqualTo(2);
    assertThat(directory.resolve("started")).doesNotExist();
  }

  @Test
  void checkReadsTheQueueAndPrintsResolvedSettings() throws IOException {
    SharedRedis redis = SharedRedis.emptied();
    redis.client().rpush("emails", "a", "b");
    Invocation check =
        Invocation.of("", "check", "-c", config("driver: redis-list, url: '" + redis.url() + "'"));
    assertThat(check.code()).isZero();
    assertThat(check.out())
        .contains(
            "emails: 2 jobs waiting",
            "workers: {min: 5, max: 50,",
            "policy: aggressive",
            "env: [KEY]")
        .doesNotContain("hunter2");
  }

  @Test
  void checkFailsOnAConnectionThatCannotBeReached() throws IOException {
    Invocation check =
        Invocation.of(
            "",
            "check",
            "-c",
            config("driver: redis-list, url: 'redis://:hunter2@127.0.0.1:" + Ports.free() + "'"));
    assertThat(check.code()).isEqualTo(1);
    assertThat(check.out() + check.err()).contains("FAILED", "refused").doesNotContain("hunter2");
  }

  @Test
  void statusSaysWhenNoManagerRuns() throws IOException {
    Invocation status = Invocation.of("", "status", "-c", config("driver: sql, url: '${UNSET}'"));
    assertThat(status.code()).isEqualTo(1);
    assertThat(status.err()).contains("no manager of a is running");
  }
}
