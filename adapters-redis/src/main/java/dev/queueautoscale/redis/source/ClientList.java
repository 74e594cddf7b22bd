package dev.queueautoscale.redis.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The connections that one Redis has to one database, listed no more often than that costs it
 * little.
 */
public final class ClientList implements AutoCloseable {
  private static final Pattern CLIENT =
      Pattern.compile(" addr=\\S*:(\\d+) .*?name=(\\S*) .*?flags=(\\w+) db=(\\d+) .*?cmd=(\\S+)");

  /** Redis lists all its clients in one go, so the more it has, the less often it is asked. */
  private static final int BYTES_A_SECOND = 200_000;

  private static final Duration AFTER_A_FAILURE = ofSeconds(30);

  /**
   * One of them.
   *
   * @param port at the client's end
   * @param command the last that it has sent
   */
  public record Client(int port, String name, boolean blocked, String command) {}

  private final RedisEndpoint endpoint;
  private final RedisLink link;
  private Instant dueAt = Instant.MIN;
  private boolean forbidden;

  public ClientList(RedisEndpoint endpoint) {
    this.endpoint = endpoint;
    this.link = new RedisLink(endpoint);
  }

  /**
   * Empty if it is too soon, or they can't be listed. On Redis Cluster each node knows only its
   * own.
   */
  public Optional<List<Client>> read(Instant now) {
    if (now.isBefore(dueAt) || endpoint.topology() == RedisEndpoint.Topology.CLUSTER) {
      return Optional.empty();
    }
    try {
      String text = link.call(commands -> commands.clientList());
      dueAt = now.plusSeconds(text.length() / BYTES_A_SECOND);
      forbidden = false;
      return Optional.of(
          CLIENT
              .matcher(text)
              .results()
              .filter(client -> client.group(4).equals(String.valueOf(endpoint.database())))
              .map(
                  client ->
                      new Client(
                          Integer.parseInt(client.group(1)),
                          client.group(2),
                          client.group(3).contains("b"),
                          client.group(5)))
              .toList());
    } catch (RedisFailure e) {
      dueAt = now.plus(AFTER_A_FAILURE);
      forbidden = String.valueOf(e.getMessage()).contains("NOPERM");
      return Optional.empty();
    }
  }

  /** For {@code check}, if the user's ACL forbids it: what is lost by that, and the grant. */
  public List<String> limitation(String loss) {
    return forbidden
        ? List.of(loss + ", since connections can't be listed; grant the Redis user +client|list")
        : List.of();
  }

  @Override
  public void close() {
    link.close();
  }
}
