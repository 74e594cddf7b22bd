package dev.queueautoscale.brokers.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * A RabbitMQ of the test's own, with its management API, on loopback ports with and without TLS.
 */
public final class LocalRabbit implements AutoCloseable {
  public static final String PASSWORD = "s3cret/p@ss";
  private static final String LOGIN = "app:s3cret%2Fp%40ss@";

  private static final String SCRIPT =
      """
      export HOME=$PWD ERL_EPMD_ADDRESS=127.0.0.1 RABBITMQ_NODENAME=test@localhost RABBITMQ_CONF_ENV_FILE=/dev/null
      export RABBITMQ_CONFIG_FILE=$PWD/rabbitmq.conf RABBITMQ_ENABLED_PLUGINS_FILE=$PWD/plugins
      export RABBITMQ_MNESIA_BASE=$PWD/data RABBITMQ_LOG_BASE=$PWD/log RABBITMQ_PID_FILE=$PWD/pid
      export ERL_FLAGS='-kernel inet_dist_use_interface {127,0,0,1} +sbwt none +sbwtdcpu none +sbwtdio none'
      echo '[rabbitmq_management].' >plugins
      [ -f cert.pem ] || openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \\
        -addext subjectAltName=IP:127.0.0.1
      exec /usr/lib/rabbitmq/bin/rabbitmq-server
      """;

  public final int port = Ports.free();
  public final int tlsPort = Ports.free();
  public final int httpPort = Ports.free();
  public final int httpsPort = Ports.free();
  private final Map<String, String> ports =
      Map.of(
          "ERL_EPMD_PORT",
          String.valueOf(Ports.free()),
          "RABBITMQ_DIST_PORT",
          String.valueOf(Ports.free()));
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Path directory;
  private final Process portMapper;
  private Process server;

  public LocalRabbit(Path directory) throws IOException {
    this.directory = directory;
    Files.writeString(
        directory.resolve("rabbitmq.conf"),
        """
        default_user = app
        default_pass = %1$s
        listeners.tcp.1 = 127.0.0.1:%3$d
        listeners.ssl.1 = 127.0.0.1:%4$d
        ssl_options.certfile = %2$s/cert.pem
        ssl_options.keyfile = %2$s/key.pem
        ssl_options.verify = verify_none
        management.tcp.ip = 127.0.0.1
        management.tcp.port = %5$d
        management.ssl.ip = 127.0.0.1
        management.ssl.port = %6$d
        management.ssl.certfile = %2$s/cert.pem
        management.ssl.keyfile = %2$s/key.pem
        """
            .formatted(PASSWORD, directory, port, tlsPort, httpPort, httpsPort));
    // Started here, since the broker would start one that outlives it.
    portMapper = run("exec epmd -address 127.0.0.1");
    start();
  }

  public void start() throws IOException {
    server = run(SCRIPT);
    await()
        .atMost(ofSeconds(180))
        .ignoreExceptions()
        .failFast("the broker ended; see " + directory, () -> !server.isAlive())
        .until(() -> request("GET", "health/checks/port-listener/" + port, "").statusCode() == 200);
  }

  /** In good order, as an operator would. */
  public void stop() throws IOException {
    ProcessHandle.of(Long.parseLong(Files.readString(directory.resolve("pid")).strip()))
        .orElseThrow()
        .destroy();
    server.onExit().join();
  }

  /** Makes a virtual host, and returns its URL. */
  public String vhost(String name) {
    put("vhosts/" + name, "{}");
    return url(name);
  }

  public String url(String vhost) {
    return "amqp://" + LOGIN + "127.0.0.1:" + port + "/" + vhost;
  }

  public String managementUrl() {
    return "http://127.0.0.1:" + httpPort;
  }

  public Path certificate() {
    return directory.resolve("cert.pem");
  }

  /** Single quotes in the {@code json} stand for double ones. */
  public void put(String path, String json) {
    HttpResponse<String> answer = request("PUT", path, json.replace('\'', '"'));
    assertThat(answer.statusCode()).as(answer.body()).isLessThan(300);
  }

  private HttpResponse<String> request(String method, String path, String body) {
    String login = Base64.getEncoder().encodeToString(("app:" + PASSWORD).getBytes(UTF_8));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(managementUrl() + "/api/" + path))
            .header("Authorization", "Basic " + login)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }

  private Process run(String script) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(directory.resolve("out").toFile()));
    builder.environment().putAll(ports);
    return builder.start();
  }

  @Override
  public void close() {
    for (Process process : List.of(server, portMapper)) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }
}
