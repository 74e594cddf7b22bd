package dev.queueautoscale.bootstrap.jar;

import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A real nginx that serves a manager under /ops/, and goes wrong as proxies do when it is told to.
 */
final class Nginx implements AutoCloseable {
  enum Fault {
    EMPTY_502,
    SIGN_IN_PAGE,
    SIGN_IN_REDIRECT,
    NOT_FOUND,
    NO_MODULE,
    NO_CHART_LIBRARY,
    NO_HISTORY
  }

  final int port = Ports.free();
  private final Path directory;
  private final Process process;

  Nginx(Path directory, int manager) throws IOException {
    this.directory = directory;
    Files.writeString(
        directory.resolve("nginx.conf"),
        """
        daemon off;
        master_process off;
        pid nginx.pid;
        events {}
        http {
          access_log off;
          client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
          server {
            listen 127.0.0.1:%2$d;
            location = /empty { default_type text/plain; return 200 ""; }
            location /ops/ {
              default_type text/html;
              error_page 502 /empty;
              if (-f %1$s/EMPTY_502) { return 502; }
              if (-f %1$s/SIGN_IN_PAGE) { return 200 "<h1>Sign in</h1>"; }
              if (-f %1$s/SIGN_IN_REDIRECT) { return 302 /sign-in; }
              if (-f %1$s/NOT_FOUND) { return 404; }
              set $missing "";
              if (-f %1$s/NO_MODULE) { set $missing detail.js; }
              if (-f %1$s/NO_CHART_LIBRARY) { set $missing uplot.js; }
              if (-f %1$s/NO_HISTORY) { set $missing curves; }
              set $asked "$missing $uri";
              if ($asked ~ "^(\\S+) .*/\\1$") { return 503; }
              proxy_pass http://127.0.0.1:%3$d/;
            }
          }
        }
        """
            .formatted(directory, port, manager));
    process =
        new ProcessBuilder(
                "/usr/sbin/nginx",
                "-p",
                directory.toString(),
                "-c",
                "nginx.conf",
                "-e",
                "error.log")
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("out").toFile())
            .start();
    await().atMost(Stage.PATIENCE).until(() -> Files.exists(directory.resolve("nginx.pid")));
  }

  void begin(Fault fault) throws IOException {
    Files.createFile(directory.resolve(fault.name()));
  }

  void mend() throws IOException {
    for (Fault fault : Fault.values()) {
      Files.deleteIfExists(directory.resolve(fault.name()));
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
