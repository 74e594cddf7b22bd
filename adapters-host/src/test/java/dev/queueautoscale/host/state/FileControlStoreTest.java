package dev.queueautoscale.host.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.contract.ControlStoreContract;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.RestoringControlStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileControlStoreTest extends ControlStoreContract {
  @TempDir private Path directory;

  @Override
  protected ControlStore store() {
    return new FileControlStore(new StateDirectory(directory), new TestClock(), events);
  }

  private final EventLog events = new EventLog();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\0\0\0",
        "{\"format\":1,\"all_pau",
        "[]",
        "{\"format\":1}",
        "{\"format\":1,\"pins\":{\"a\":null},\"restart\":{\"id\":\"\"}}"
      })
  void aDamagedFileIsSetAsideAndNamedAndOrdersWorkAgain(String content) throws IOException {
    Files.writeString(directory.resolve("controls.json"), content);
    assertThat(store().read()).isEmpty();
    store().update((controls, now) -> controls.pausing("a"));
    assertThat(store().read().orElseThrow().paused("a")).isTrue();
    assertThat(events.of(Event.ControlsSetAside.class))
        .singleElement()
        .satisfies(event -> assertThat(Path.of(event.movedTo())).hasContent(content));
  }

  @Test
  void aRunningManagerPutsBackThePauseThatADamagedFileHeld() throws IOException {
    ControlStore manager = new RestoringControlStore(store());
    manager.update((controls, now) -> controls.pausing("a"));
    Files.writeString(directory.resolve("controls.json"), "");
    assertThat(manager.read().orElseThrow().paused("a")).isTrue();
    assertThat(store().read().orElseThrow().paused("a")).isTrue();
  }

  @Test
  void aFileOfALaterReleaseIsLeftAsItIs() throws IOException {
    Path file = Files.writeString(directory.resolve("controls.json"), "{\"format\":2}");
    assertThatThrownBy(() -> store().read()).hasMessageContaining("later release");
    assertThat(file).exists();
  }
}
