package dev.queueautoscale.drivers.store;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.sqs.QueueNames;
import dev.queueautoscale.brokers.sqs.SqsEndpoint;
import dev.queueautoscale.brokers.sqs.SqsSource;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Queues in Amazon SQS, and the keys that say where those are.
 *
 * @param lag how old their counts may be
 */
public record SqsConnection(
    SqsEndpoint endpoint, QueueNames names, Unacknowledged unacknowledged, Duration lag)
    implements Connection {
  /** That of a framework whose settings name none. */
  public static final String USUAL_REGION = "us-east-1";

  private static final Pattern A_REGION =
      Pattern.compile("[a-z]{2,4}(-[a-z]+)+-\\d{1,2}|elasticmq");

  public static final Key<String> REGION =
      Key.parsed(
          "region",
          "The AWS region. Default: AWS_REGION or AWS_DEFAULT_REGION.",
          "a region, such as eu-west-1",
          SqsConnection::region);
  public static final Key<URI> ENDPOINT =
      Key.text("endpoint", "A server in place of the region's SQS.").map(SqsConnection::server);
  public static final Key<Duration> LAG =
      Key.seconds(Bounds.between("lag_seconds", 0, 300), "How old the counts of SQS may be.")
          .withDefault(ofSeconds(60));
  public static final List<Key<?>> KEYS = List.of(REGION, ENDPOINT, LAG);

  /** What an app's own settings say, which the keys overrule. */
  public record Defaults(
      Map<String, String> variables,
      Optional<String> region,
      Optional<URI> url,
      Optional<String> account) {
    public static Defaults of(Map<String, String> variables) {
      return new Defaults(variables, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public Optional<String> regionInVariables() {
      return variable("AWS_REGION", "AWS_DEFAULT_REGION").flatMap(SqsConnection::region);
    }

    public Optional<SqsEndpoint.AccessKeys> keys() {
      return variable("AWS_ACCESS_KEY_ID")
          .flatMap(
              id ->
                  variable("AWS_SECRET_ACCESS_KEY")
                      .map(
                          secret ->
                              new SqsEndpoint.AccessKeys(
                                  id, secret, variable("AWS_SESSION_TOKEN"))));
    }

    private Optional<String> variable(String... names) {
      return Stream.of(names)
          .map(name -> variables.getOrDefault(name, "").strip())
          .filter(value -> !value.isEmpty())
          .findFirst();
    }

    /** Its variables hold secrets. */
    @Override
    public String toString() {
      return "the app's settings";
    }
  }

  public static Optional<Connection> of(
      Section block, Defaults app, QueueNames names, Unacknowledged unacknowledged) {
    Optional<String> region = block.find(REGION).or(app::regionInVariables).or(app::region);
    if (region.isEmpty() && !block.has(REGION)) {
      block.value(REGION).missing("region: eu-west-1");
    }
    Optional<URI> url = block.find(ENDPOINT).or(app::url).or(() -> serverInVariables(app, block));
    Optional<SqsEndpoint.AccessKeys> keys = app.keys();
    keys.ifPresent(found -> block.hide(found.secret()));
    keys.flatMap(SqsEndpoint.AccessKeys::sessionToken).ifPresent(block::hide);
    Duration lag = block.get(LAG);
    return region
        .map(name -> new SqsEndpoint(name, url, app.account(), keys, app.variable("AWS_PROFILE")))
        .map(endpoint -> new SqsConnection(endpoint, names, unacknowledged, lag));
  }

  private static Optional<URI> serverInVariables(Defaults app, Section block) {
    try {
      return app.variable("AWS_ENDPOINT_URL_SQS", "AWS_ENDPOINT_URL").map(SqsConnection::server);
    } catch (IllegalArgumentException e) {
      block.problem("has an AWS_ENDPOINT_URL that " + e.getMessage());
      return Optional.empty();
    }
  }

  private static Optional<String> region(String text) {
    return Optional.of(text.toLowerCase(Locale.ROOT)).filter(A_REGION.asMatchPredicate());
  }

  /** The region of one of Amazon's own servers. */
  public static Optional<String> regionOf(URI server) {
    Matcher host =
        Pattern.compile("sqs\\.([^.]+)\\.amazonaws\\.com(\\.cn)?").matcher(server.getHost());
    return host.matches() ? region(host.group(1)) : Optional.empty();
  }

  /** Fails with words that complete a sentence about the URL. */
  public static URI server(String url) {
    String text = url.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!text.matches("https?://([a-z\\d.-]+|\\[[\\da-f:]+])(:\\d{1,5})?")
        || URI.create(text).getHost() == null
        || URI.create(text).getPort() > 65_535) {
      throw new IllegalArgumentException(
          "must be like http://localhost:9324, with no user, path or _ in it");
    }
    return URI.create(text);
  }

  /** Hosts may reach one region by different endpoints. */
  @Override
  public String location() {
    return "sqs://%s/%s/%s*%s"
        .formatted(
            endpoint.region(), endpoint.account().orElse(""), names.prefix(), names.suffix());
  }

  @Override
  public QueueSource open() {
    return new SqsSource(endpoint, names, unacknowledged, lag);
  }

  @Override
  public String description() {
    String pattern = names.prefix() + "*" + names.suffix();
    return endpoint + (pattern.equals("*") ? "" : ", queues " + pattern);
  }

  @Override
  public boolean listsQueues() {
    return true;
  }

  /** A wrong name is an error here, so nothing is worth a search that is paid for. */
  @Override
  public NearMatches nearMatches(
      String ownDriver, Collection<Driver> drivers, NearMatches.Effort effort) {
    return NearMatches.among(ownDriver, List.of());
  }
}
