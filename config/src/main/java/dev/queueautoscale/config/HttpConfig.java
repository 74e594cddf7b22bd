package dev.queueautoscale.config;

import java.net.InetSocketAddress;
import java.util.Optional;

/** Where HTTP listens, and the bearer token that it asks for, if any. */
public record HttpConfig(InetSocketAddress listen, Optional<String> token) {
  @Override
  public String toString() {
    return listen.getHostString() + ":" + listen.getPort();
  }
}
