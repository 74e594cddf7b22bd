package dev.queueautoscale.redis.testing;

import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** The Redis that most tests share: a container where Docker answers, else a local process. */
public record SharedRedis(String host, int port, RedisCommands<String, String> client) {
  private static SharedRedis instance;

  public static synchronized SharedRedis emptied() {
    if (instance == null) {
      instance = DockerClientFactory.instance().isDockerAvailable() ? inDocker() : local();
    }
    instance.client.flushall();
    return instance;
  }

  public String url() {
    return "redis://" + host + ":" + port;
  }

  private static SharedRedis inDocker() {
    System.out.println("Redis for the tests: Testcontainers");
    GenericContainer<?> container = new GenericContainer<>("redis:7-alpine").withExposedPorts(6379);
    container.start();
    return at(container.getHost(), container.getMappedPort(6379));
  }

  private static SharedRedis local() {
    System.out.println("Redis for the tests: a local redis-server");
    LocalRedis server = new LocalRedis(Path.of("target").toAbsolutePath());
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    return at("127.0.0.1", server.port);
  }

  private static SharedRedis at(String host, int port) {
    return new SharedRedis(host, port, Resp.connect(host, port));
  }
}
