package dev.queueautoscale.application.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports for servers that a test starts. */
public final class Ports {
  private Ports() {}

  /**
   * It is below those that Linux hands to clients, one of which could take it before a slow server
   * binds it, or while that restarts.
   */
  public static int free() {
    return ThreadLocalRandom.current()
        .ints(100, 10_000, 32_768)
        .filter(Ports::isFree)
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
