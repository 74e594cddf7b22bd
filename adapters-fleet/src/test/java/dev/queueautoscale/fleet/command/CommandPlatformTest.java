package dev.queueautoscale.fleet.command;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.host.launch.HostProgramRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandPlatformTest {
  @TempDir private Path directory;

  private Platform platform(String set, String get, Duration timeout) {
    return new CommandPlatform(
        new HostProgramRunner(),
        Optional.of(
            new WorkerCommand(List.of("sh", "-c", set, "set", "{count}"), directory, Map.of())),
        new WorkerCommand(List.of("sh", "-c", get), directory, Map.of()),
        timeout);
  }

  private FleetState printing(String output) throws Exception {
    Files.writeString(directory.resolve("count"), output);
    return platform("", "cat count", ofSeconds(30)).read(Set.of("")).get("");
  }

  @Test
  void whatIsSetIsReadBack() throws Exception {
    Platform platform = platform("echo $1 >count", "cat count", ofSeconds(30));

    assertThat(platform.resize("", 0, 7)).isTrue();
    assertThat(platform.read(Set.of("")).get("").size()).isEqualTo(7);
  }

  @Test
  void getMayPrintANumberOrCounts() throws Exception {
    assertThat(printing("\uFEFF  3\r\n")).isEqualTo(FleetState.counted(3, OptionalInt.empty(), 0));
    assertThat(printing("{\"workers\": 3, \"ready\": 2, \"draining\": 1}"))
        .isEqualTo(FleetState.counted(3, OptionalInt.of(2), 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "-1",
        "2.5",
        "3 4",
        "hunter2",
        "{}",
        "{\"workers\": 1, \"ready\": \"all\"}",
        "99999999999"
      })
  void nonsenseIsNeverTakenForACount(String output) {
    assertThatThrownBy(() -> printing(output))
        .hasMessageContaining("get must print")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aCommandThatFailsOrHangsIsNamed() {
    assertThatThrownBy(() -> platform("exit 3", "", ofSeconds(30)).resize("", 0, 1))
        .hasMessageContaining("set exited with 3");
    assertThatThrownBy(() -> platform("", "sleep 60", ofMillis(100)).read(Set.of("")))
        .hasMessageContaining("fleet.timeout_seconds");
  }
}
