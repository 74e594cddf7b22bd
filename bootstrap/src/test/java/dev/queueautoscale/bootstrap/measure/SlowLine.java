package dev.queueautoscale.bootstrap.measure;

import dev.queueautoscale.application.event.DaemonThreads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A way to a local port on which every request is late by the same time, so that round trips can be
 * told by the clock.
 */
final class SlowLine implements AutoCloseable {
  static final long MILLIS = 500;

  private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService readers =
      Executors.newCachedThreadPool(DaemonThreads.named("line"));

  SlowLine(int target) throws IOException {
    readers.submit(
        () -> {
          try (Socket client = server.accept();
              Socket other = new Socket(InetAddress.getLoopbackAddress(), target)) {
            readers.submit(() -> other.getInputStream().transferTo(client.getOutputStream()));
            byte[] buffer = new byte[1 << 20];
            for (int read = client.getInputStream().read(buffer);
                read >= 0;
                read = client.getInputStream().read(buffer)) {
              InputStream late = new ByteArrayInputStream(Arrays.copyOf(buffer, read));
              writer.schedule(
                  () -> late.transferTo(other.getOutputStream()), MILLIS, TimeUnit.MILLISECONDS);
            }
          }
          return null;
        });
  }

  String url() {
    return "redis://127.0.0.1:" + server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
    writer.shutdownNow();
    readers.shutdownNow();
  }
}
