package dev.queueautoscale.redis.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A redis-server process of the test's own, for tests that restart, freeze or configure it. */
public final class LocalRedis implements AutoCloseable {
  public final int port;
  private final List<String> command = new ArrayList<>(List.of("redis-server"));
  private final Path directory;
  private Process process;

  /** In {@code arguments}, PORT stands for the port. */
  public LocalRedis(Path directory, String... arguments) {
    this.port = Ports.free();
    this.directory = directory;
    Stream.of(arguments)
        .map(argument -> argument.replace("PORT", String.valueOf(port)))
        .forEach(command::add);
    if (!command.contains("--port")) {
      command.addAll(List.of("--port", String.valueOf(port)));
    }
    command.addAll(List.of("--bind", "127.0.0.1"));
    if (!command.contains("--sentinel")) {
      command.addAll(
          List.of("--save", "", "--dbfilename", port + ".rdb", "--repl-diskless-sync-delay", "0"));
    }
    start();
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  public RedisCommands<String, String> client() {
    return Resp.connect("127.0.0.1", port);
  }

  public void start() {
    try {
      process =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .redirectOutput(directory.resolve("redis-" + port + ".log").toFile())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException("the tests need redis-server; .ci/test installs it", e);
    }
    await()
        .pollInterval(ofMillis(20))
        .ignoreExceptions()
        .until(
            () -> {
              try (Socket socket = new Socket("127.0.0.1", port)) {
                socket.getOutputStream().write("PING\r\n".getBytes(UTF_8));

                socket.setSoTimeout(1000);
                return command.contains("--tls-port")
                    || !new String(socket.getInputStream().readNBytes(5), UTF_8).equals("-LOAD");
              }
            });
  }

  /**
   * Lets it write its data out first. Unpaused, it can pop a job and exit before it has sent the
   * reply.
   */
  public void shutDown() {
    client().clientPause(60_000);
    process.toHandle().destroy();
    process.onExit().join();
  }

  public void signal(String name) {
    signal(process.pid(), name);
  }

  public static void signal(long pid, String name) {
    try {
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid)
                  .start()
                  .onExit()
                  .join()
                  .exitValue())
          .isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
