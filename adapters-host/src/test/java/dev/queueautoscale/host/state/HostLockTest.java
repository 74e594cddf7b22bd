package dev.queueautoscale.host.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.host.state.HostLock.LockHeldException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostLockTest {
  @TempDir private Path directory;
  private final TestClock clock = new TestClock();
  private StateDirectory state;

  @BeforeEach
  void create() throws IOException {
    state = new StateDirectory(directory.resolve("shop")).create();
  }

  private HostLock acquire(boolean replace) throws IOException, LockHeldException {
    return HostLock.acquire(
        state, LockHolder.manager(Path.of("/etc/shop.yaml"), false, clock.now()), replace, clock);
  }

  @Test
  void theDirectoryIsItsOwnersAlone() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.path())))
        .isEqualTo("rwx------");
  }

  @Test
  void aSecondManagerIsToldWhoHoldsTheLock() throws Exception {
    try (HostLock first = acquire(false)) {
      assertThatThrownBy(() -> acquire(false))
          .hasMessageContainingAll(
              "pid " + ProcessHandle.current().pid(), "/etc/shop.yaml", "--replace");
      assertThat(first.handoverRequested()).isFalse();
      assertThat(HostLock.holder(state)).isPresent();
    }
    assertThat(HostLock.holder(state)).isEmpty();
  }

  @Test
  void aReplacementThatGivesUpWithdrawsItsRequest() throws Exception {
    try (HostLock hung = acquire(false)) {
      assertThatThrownBy(() -> acquire(true)).hasMessageContaining("did not hand over");
      assertThat(hung.handoverRequested()).isFalse();
    }
  }

  @Test
  void successiveHoldersShareAnIdButACopyElsewhereDoesNot() throws Exception {
    Files.writeString(
        state.resolve("seat.json"), "{\"format\":1,\"token\":\"t\",\"incarnation\":4}");
    ManagerIdentity first = identity("web1", Optional.empty());
    assertThat(identity("web1", Optional.empty()))
        .isEqualTo(new ManagerIdentity(first.id(), "web1", first.lockId(), 6));
    assertThat(first.id()).startsWith("web1-");
    assertThat(identity("web2", Optional.of(first.id())).lockId()).isNotEqualTo(first.lockId());
  }

  @Test
  void aFileOfALaterFormatIsNotMisread() throws IOException {
    Files.writeString(state.resolve("seat.json"), "{\"format\":2}");
    assertThatThrownBy(() -> identity("web1", Optional.empty()))
        .hasMessageContaining("later release");
  }

  private ManagerIdentity identity(String host, Optional<String> id)
      throws IOException, LockHeldException {
    try (HostLock lock = acquire(false)) {
      return HostIdentity.take(lock, host, id);
    }
  }

  @Test
  void aDeletedDirectoryIsPutBackWithItsLockAndItsIdentity() throws Exception {
    ManagerIdentity before;
    try (HostLock lock = acquire(false)) {
      before = HostIdentity.take(lock, "web1", Optional.empty());
      assertThat(lock.restore()).isFalse();
      StateFiles.deleteTree(state.path());
      assertThat(lock.restore()).isTrue();
      assertThat(HostLock.holder(state)).isPresent();
      theDirectoryIsItsOwnersAlone();
      Files.writeString(state.resolve("holder.json"), "");
      assertThat(lock.restore()).isTrue();
      assertThat(HostLock.holder(state)).isPresent();
    }
    assertThat(identity("web1", Optional.empty()).id()).isEqualTo(before.id());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"lock", "holder.json", "seat.json", "handover", "controls.lock", "status.wanted"})
  void aDirectoryInAFilesPlaceIsSetAsideAtTheStartAndLater(String name) throws Exception {
    Files.createDirectories(state.resolve(name).resolve("inside"));
    state.create();
    try (HostLock lock = acquire(false)) {
      HostIdentity.take(lock, "web1", Optional.empty());
      assertThat(Files.isDirectory(state.resolve(name))).isFalse();
      Files.deleteIfExists(state.resolve(name));
      Files.createDirectory(state.resolve(name));
      assertThat(lock.restore()).isTrue();
      assertThat(Files.isDirectory(state.resolve(name))).isFalse();
      assertThat(HostLock.holder(state)).isPresent();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"workers", "history"})
  void aFileInADirectorysPlaceIsSetAside(String name) throws IOException {
    Files.createFile(state.resolve(name));
    assertThat(state.create().resolve(name)).doesNotExist();
  }
}
