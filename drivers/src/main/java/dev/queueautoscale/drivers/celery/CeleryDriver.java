package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.rabbitmq.Consumers;
import dev.queueautoscale.brokers.sqs.QueueNames;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.drivers.store.RedisKeys;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Celery, for Python, on Redis, RabbitMQ or SQS. The scheme of the URL says which. */
public final class CeleryDriver extends RedisDriver {
  public static final String USUAL_SEPARATOR = "\u0006\u0016";
  public static final List<Integer> USUAL_STEPS = List.of(0, 3, 6, 9);

  private static final Key<String> PREFIX =
      Key.text("prefix", "The transport option global_keyprefix, or on SQS queue_name_prefix.")
          .withDefault("");
  private static final Key<List<Integer>> STEPS =
      Key.integer(Bounds.atLeast("priority_steps", 0), "The transport option of that name.")
          .list("[0, 3, 6, 9]")
          .withDefault(USUAL_STEPS);
  private static final Key<String> SEPARATOR =
      Key.text("priority_separator", "The transport option sep.").withDefault(USUAL_SEPARATOR);
  private static final Key<Boolean> ACKS_LATE =
      Key.flag("acks_late", "Whether the app sets task_acks_late.").withDefault(false);
  private static final Pattern BINDING =
      Pattern.compile("(?<prefix>.*)_kombu\\.binding\\.(?!celeryev$)(?!.*pidbox$).+");

  private static final String USUAL_EXCHANGE = "celery";
  private static final String SQS_HELPERS = ".*-pidbox|celeryev-.*";

  /** The keys that mean nothing on some broker, with those on which they do. */
  private static final Map<Key<?>, Set<Broker>> APPLIES_TO =
      Map.of(
          PREFIX,
          Set.of(Broker.REDIS, Broker.SQS),
          STEPS,
          Set.of(Broker.REDIS),
          SEPARATOR,
          Set.of(Broker.REDIS),
          RedisKeys.SENTINEL_PASSWORD,
          Set.of(Broker.REDIS),
          RedisKeys.PASSWORD,
          Set.of(Broker.REDIS, Broker.RABBITMQ),
          RabbitConnection.CA_FILE,
          Set.of(Broker.REDIS, Broker.RABBITMQ),
          RabbitConnection.MANAGEMENT_URL,
          Set.of(Broker.RABBITMQ),
          SqsConnection.REGION,
          Set.of(Broker.SQS),
          SqsConnection.ENDPOINT,
          Set.of(Broker.SQS),
          SqsConnection.LAG,
          Set.of(Broker.SQS));

  public CeleryDriver() {
    super(
        "celery",
        new CeleryWorkers(Broker.REDIS),
        PREFIX,
        STEPS,
        SEPARATOR,
        ACKS_LATE,
        RabbitConnection.MANAGEMENT_URL,
        SqsConnection.REGION,
        SqsConnection.ENDPOINT,
        SqsConnection.LAG);
  }

  private static Broker brokerOf(Section block) {
    return Broker.of(block.value(RedisKeys.URL).peek());
  }

  @Override
  public WorkerType workers(Section connection) {
    return new CeleryWorkers(brokerOf(connection));
  }

  /** An AWS account holds the queues of many apps, whose messages a worker would delete. */
  @Override
  public boolean ownsItsQueues(Section connection) {
    return brokerOf(connection) != Broker.SQS || !connection.value(PREFIX).peek().isEmpty();
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    Broker broker = brokerOf(block);
    APPLIES_TO.forEach(
        (key, brokers) -> {
          if (!brokers.contains(broker) && block.has(key)) {
            block.problem(key, "doesn't apply to the broker that url names; remove it");
          }
        });
    return switch (broker) {
      case REDIS -> super.connection(block, context);
      case RABBITMQ -> onRabbitMq(block);
      case SQS -> onSqs(block, context);
    };
  }

  private static Optional<Connection> onRabbitMq(Section block) {
    Consumers consumers =
        new Consumers(unacknowledged(block), RabbitConnection.HELPERS, Optional.of(USUAL_EXCHANGE));
    return RabbitConnection.endpoint(block)
        .map(endpoint -> new RabbitConnection(endpoint, consumers));
  }

  private static Optional<Connection> onSqs(Section block, DriverContext context) {
    QueueNames names = new QueueNames(block.get(PREFIX), "", true, SQS_HELPERS);
    return block
        .find(RabbitConnection.URL.map(url -> SqsUrl.parse(url, context.environment())))
        .flatMap(app -> SqsConnection.of(block, app, names, unacknowledged(block)));
  }

  private static Unacknowledged unacknowledged(Section block) {
    return block.get(ACKS_LATE) ? Unacknowledged.RUNNING_OR_PREFETCHED : Unacknowledged.HELD;
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    List<Integer> steps = block.get(STEPS).stream().distinct().toList();
    return new CeleryLayout(
        block.get(PREFIX),
        block.get(SEPARATOR),
        steps.isEmpty() ? USUAL_STEPS : steps,
        block.get(ACKS_LATE));
  }

  /** Each member of an exchange's set of bindings ends in a queue's name. */
  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    for (String key : scan.keys("*", "set")) {
      Matcher binding = BINDING.matcher(key);
      for (String member : binding.matches() ? scan.members(key) : List.<String>of()) {
        scan.found(binding.group("prefix"), member.replaceFirst("(?s).*" + USUAL_SEPARATOR, ""));
      }
    }
  }
}
