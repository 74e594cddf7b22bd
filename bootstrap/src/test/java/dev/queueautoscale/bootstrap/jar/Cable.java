package dev.queueautoscale.bootstrap.jar;

import dev.queueautoscale.application.event.DaemonThreads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A way to a local port that can be cut, after which bytes vanish as they do on a real network. */
final class Cable implements AutoCloseable {
  private final ServerSocket server;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean cut;

  Cable(int target) throws IOException {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    DaemonThreads.named("cable")
        .newThread(
            () -> {
              while (!server.isClosed()) {
                connect(target);
              }
            })
        .start();
  }

  int port() {
    return server.getLocalPort();
  }

  void cut() {
    cut = true;
  }

  /** Connections that lost bytes are of no more use. */
  void mend() {
    sockets.forEach(this::drop);
    cut = false;
  }

  private void connect(int target) {
    Socket client = null;
    try {
      client = server.accept();
      sockets.add(client);
      Socket other = new Socket(InetAddress.getLoopbackAddress(), target);
      sockets.add(other);
      pump(client, other);
      pump(other, client);
    } catch (IOException e) {
      Optional.ofNullable(client).ifPresent(this::drop);
    }
  }

  private void pump(Socket from, Socket to) {
    DaemonThreads.named("cable")
        .newThread(
            () -> {
              byte[] buffer = new byte[65_536];
              try {
                to.setTcpNoDelay(true);
                for (int read = from.getInputStream().read(buffer);
                    read >= 0;
                    read = from.getInputStream().read(buffer)) {
                  to.getOutputStream().write(buffer, 0, cut ? 0 : read);
                }
              } catch (IOException e) {
                // Either side has gone, and the other is dropped below.
              }
              drop(from);
              drop(to);
            })
        .start();
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      // It is closed either way.
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    sockets.forEach(this::drop);
  }
}
