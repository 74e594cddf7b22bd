package dev.queueautoscale.drivers.laravel.sqs;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.sqs.QueueNames;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DotEnv;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.laravel.LaravelApp;
import dev.queueautoscale.drivers.laravel.LaravelConnection;
import dev.queueautoscale.drivers.laravel.LaravelWorkers;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Laravel's queues in Amazon SQS. */
public record LaravelSqsDriver(WorkerType workers) implements Driver {
  private static final Key<String> PREFIX =
      Key.text("prefix", "The start of the queues' URLs. Default: SQS_PREFIX.");
  private static final Key<String> SUFFIX =
      Key.text("suffix", "The end of the queues' names. Default: SQS_SUFFIX.");
  private static final Pattern SERVER_AND_ACCOUNT =
      Pattern.compile("(?<server>[^/]+//[^/]+)(?:/(?<account>\\d{12})|/[\\w-]+)?/?");

  public LaravelSqsDriver(ProgramRunner runner) {
    this(new LaravelWorkers("sqs", runner));
  }

  @Override
  public String name() {
    return "laravel-sqs";
  }

  @Override
  public List<Key<?>> keys() {
    return Stream.concat(
            SqsConnection.KEYS.stream(), Stream.of(PREFIX, SUFFIX, LaravelConnection.FAILED_JOBS))
        .toList();
  }

  /** An account holds the queues of many apps. */
  @Override
  public boolean ownsItsQueues(Section connection) {
    return !connection.value(SUFFIX).peek().isEmpty();
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    LaravelApp app = new LaravelApp(context);
    String suffix = block.find(SUFFIX).or(() -> app.env("SQS_SUFFIX")).orElse("");
    String prefix = block.find(PREFIX).or(() -> app.env("SQS_PREFIX")).orElse("").strip();
    Optional<Connection> store = Optional.empty();
    try {
      store =
          SqsConnection.of(
              block,
              defaults(prefix, context),
              new QueueNames("", suffix, false, ""),
              Unacknowledged.RUNNING);
    } catch (IllegalArgumentException e) {
      block.problem(
          PREFIX,
          "must be like https://sqs.eu-west-1.amazonaws.com/123456789012, here or in SQS_PREFIX");
    }
    return LaravelConnection.around(
        store, "sqs", Optional.empty(), Optional.empty(), block, context);
  }

  private static SqsConnection.Defaults defaults(String prefix, DriverContext context) {
    Map<String, String> variables =
        new HashMap<>(DotEnv.of(context.directory(), context.environment()));
    Optional<String> usual = Optional.of(SqsConnection.USUAL_REGION);
    if (prefix.isEmpty()) {
      return new SqsConnection.Defaults(variables, usual, Optional.empty(), Optional.empty());
    }
    Matcher parts = SERVER_AND_ACCOUNT.matcher(prefix);
    URI server = SqsConnection.server(parts.matches() ? parts.group("server") : "");
    Optional<String> region = SqsConnection.regionOf(server);
    // The URL says where the queues are, whichever region the app's other services are in.
    region.ifPresent(name -> variables.put("AWS_REGION", name));
    return new SqsConnection.Defaults(
        variables,
        usual,
        Optional.of(server).filter(any -> region.isEmpty()),
        Optional.ofNullable(parts.group("account")));
  }
}
