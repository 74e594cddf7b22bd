package dev.queueautoscale.bootstrap.wiring;

import java.util.ArrayDeque;
import java.util.Deque;

/** Things to close, in the reverse of the order in which they were opened. */
public final class Closeables implements AutoCloseable {
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  public <T extends AutoCloseable> T add(T resource) {
    open.push(resource);
    return resource;
  }

  @Override
  public void close() {
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Exception e) {
        // The process is about to end, and the rest must still be closed.
      }
    }
  }
}
