package dev.queueautoscale.host.state;

import dev.queueautoscale.application.cluster.ManagerIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * What makes successive holders of one host lock the same manager.
 *
 * @param token random, and made with the directory
 * @param incarnation how many managers have held the lock
 */
public record HostIdentity(String token, long incarnation) {
  /** Counts a new holder of the lock, and gives it its identity. */
  public static ManagerIdentity take(HostLock lock, String host, Optional<String> chosenId)
      throws IOException {
    StateDirectory directory = lock.directory();
    Path file = directory.resolve("seat.json");
    HostIdentity identity =
        StateFiles.read(file, HostIdentity.class)
            .map(last -> new HostIdentity(last.token, last.incarnation + 1))
            .orElseGet(() -> new HostIdentity(UUID.randomUUID().toString(), 1));
    lock.keep(file, identity);
    String name = identity.name(directory, host);
    return new ManagerIdentity(
        chosenId.orElse(host + "-" + name.substring(0, 6)), host, name, identity.incarnation);
  }

  /** The lock's id, if a manager has ever held it. */
  public static Optional<String> peek(StateDirectory directory, String host) throws IOException {
    Optional<HostIdentity> identity =
        StateFiles.read(directory.resolve("seat.json"), HostIdentity.class);
    return identity.isPresent()
        ? Optional.of(identity.get().name(directory, host))
        : Optional.empty();
  }

  /**
   * With the host and path in it, a directory that was copied or baked into an image gets a new id.
   */
  private String name(StateDirectory directory, String host) throws IOException {
    return Digest.of(token + " " + host + " " + directory.path().toRealPath());
  }

  /** Asks the kernel where it can, because Java's own way needs the name to resolve. */
  public static String hostName() {
    Path kernel = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.exists(kernel)
          ? Files.readString(kernel).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      return "localhost";
    }
  }
}
