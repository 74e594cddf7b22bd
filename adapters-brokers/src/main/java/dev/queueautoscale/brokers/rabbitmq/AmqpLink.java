package dev.queueautoscale.brokers.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Command;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import dev.queueautoscale.application.event.DaemonThreads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Counts queues by passive declares, which create nothing and touch no message. */
final class AmqpLink implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 3000;

  /** A channel carries one request at a time. */
  private static final int CHANNELS = 16;

  private static final int LONGEST_NAME = 255;

  sealed interface Answer {}

  record Counted(long ready, long consumers) implements Answer {}

  record Missing() implements Answer {}

  record Refused(String reason) implements Answer {}

  private final RabbitEndpoint endpoint;
  private final List<Channel> channels = new ArrayList<>();
  private volatile @Nullable Connection connection;

  AmqpLink(RabbitEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  static String noVhost(String vhost) {
    return "there is no vhost '%s'; check the path in url".formatted(vhost);
  }

  static String noAccess(String user, String vhost) {
    return "the user '%s' has no permission on the vhost '%s'; grant it with rabbitmqctl set_permissions"
        .formatted(user, vhost);
  }

  /** Fails unless the broker can be reached, whether or not any queue is asked for. */
  Map<String, Answer> count(List<String> queues) throws RabbitFailure {
    Map<String, Answer> answers = new HashMap<>();
    try {
      Connection open = open();
      for (int from = 0; from < queues.size(); from += CHANNELS) {
        count(queues.subList(from, Math.min(queues.size(), from + CHANNELS)), open, answers);
      }
      return answers;
    } catch (IOException | TimeoutException | ExecutionException | ShutdownSignalException e) {
      close();
      throw failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
      throw failure(e);
    }
  }

  private void count(List<String> batch, Connection open, Map<String, Answer> answers)
      throws IOException, InterruptedException, ExecutionException, TimeoutException {
    // The broker closes a channel to refuse a request.
    channels.removeIf(channel -> !channel.isOpen());
    while (channels.size() < batch.size()) {
      channels.add(
          open.openChannel()
              .orElseThrow(
                  () ->
                      new RabbitFailure(
                          "the broker allows fewer than "
                              + CHANNELS
                              + " channels; raise its channel_max")));
    }
    Map<String, CompletableFuture<Command>> asked = new HashMap<>();
    for (String queue : batch) {
      if (queue.getBytes(UTF_8).length > LONGEST_NAME) {
        answers.put(
            queue, new Refused("a queue's name can have at most " + LONGEST_NAME + " bytes"));
      } else {
        var declare = new AMQP.Queue.Declare.Builder().queue(queue).passive().build();
        asked.put(queue, channels.get(asked.size()).asyncCompletableRpc(declare));
      }
    }
    for (var each : asked.entrySet()) {
      answers.put(each.getKey(), answer(each.getValue()));
    }
  }

  private Answer answer(CompletableFuture<Command> request)
      throws InterruptedException, ExecutionException, TimeoutException {
    try {
      var counts =
          (AMQP.Queue.DeclareOk) request.get(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS).getMethod();
      return new Counted(
          Integer.toUnsignedLong(counts.getMessageCount()), counts.getConsumerCount());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ShutdownSignalException signal
          && signal.getReason() instanceof AMQP.Channel.Close close) {
        return refusal(close);
      }
      throw e;
    }
  }

  private Answer refusal(AMQP.Channel.Close close) {
    return switch (close.getReplyCode()) {
      // A queue whose node is down is "not found" too, but in other words.
      case AMQP.NOT_FOUND ->
          close.getReplyText().startsWith("NOT_FOUND - no queue")
              ? new Missing()
              : new Refused("the queue, or its node, is down");
      case AMQP.ACCESS_REFUSED ->
          new Refused(
              "the user '%s' has no permission on the queue; grant it read with rabbitmqctl set_permissions"
                  .formatted(endpoint.login().user()));
      case AMQP.RESOURCE_LOCKED -> new Refused("the queue is exclusive to one connection");
      default ->
          new Refused("the broker refused to count the queue, with code " + close.getReplyCode());
    };
  }

  private Connection open() throws IOException, TimeoutException {
    Connection open = connection;
    if (open != null && open.isOpen()) {
      return open;
    }
    ConnectionFactory factory = new ConnectionFactory();
    if (endpoint.tls()) {
      factory.useSslProtocol(endpoint.tlsContext());
      factory.enableHostnameVerification();
    }
    factory.setUsername(endpoint.login().user());
    factory.setPassword(endpoint.login().password());
    factory.setVirtualHost(endpoint.vhost());
    factory.setAutomaticRecoveryEnabled(false);
    factory.setConnectionTimeout(TIMEOUT_MILLIS);
    factory.setHandshakeTimeout(2 * TIMEOUT_MILLIS);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
    factory.setThreadFactory(DaemonThreads.named("amqp"));
    List<Address> nodes =
        endpoint.nodes().stream().map(node -> new Address(node.host(), node.port())).toList();
    open = factory.newConnection(nodes, "queue-autoscale");
    connection = open;
    return open;
  }

  private RabbitFailure failure(Exception thrown) {
    if (thrown instanceof AuthenticationFailureException) {
      return new RabbitFailure(
          "%s refused the user '%s' or its password".formatted(endpoint, endpoint.login().user()));
    }
    if (thrown.getCause() instanceof ShutdownSignalException signal
        && signal.getReason() instanceof AMQP.Connection.Close close
        && close.getReplyCode() == AMQP.NOT_ALLOWED) {
      String said = close.getReplyText();
      return new RabbitFailure(
          said.endsWith("not found")
              ? noVhost(endpoint.vhost())
              : said.contains("limit")
                  ? endpoint + " allows no further connection"
                  : noAccess(endpoint.login().user(), endpoint.vhost()));
    }
    return RabbitFailure.of(thrown, endpoint.toString(), "url");
  }

  @Override
  public void close() {
    Connection open = connection;
    if (open != null) {
      open.abort(TIMEOUT_MILLIS / 10);
    }
  }
}
