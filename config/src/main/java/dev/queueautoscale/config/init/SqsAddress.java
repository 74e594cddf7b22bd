package dev.queueautoscale.config.init;

import dev.queueautoscale.brokers.sqs.SqsEndpoint;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.store.SqsConnection;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code --url} says of SQS: {@code sqs://}, a server, or the URL of one queue.
 *
 * @param server absent for the region's own
 */
record SqsAddress(Optional<String> region, Optional<URI> server, Optional<String> queue) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?i)sqs://(?<host>[^/@]*)/?|(?<server>https?://[^/@]+)(?:/[\\w-]+(?:/(?<queue>[\\w.-]+))?)?/?");

  /** Fails with words that complete a sentence about the URL. */
  static SqsAddress parse(String url) {
    Matcher parts = PARTS.matcher(url.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "must be like sqs:// or https://sqs.eu-west-1.amazonaws.com, with the access keys in the environment");
    }
    Optional<URI> server =
        Optional.ofNullable(parts.group("server"))
            .or(
                () ->
                    Optional.of(parts.group("host"))
                        .filter(host -> !host.isEmpty())
                        .map("http://"::concat))
            .map(SqsConnection::server);
    Optional<String> region = server.flatMap(SqsConnection::regionOf);
    return new SqsAddress(
        region, server.filter(any -> region.isEmpty()), Optional.ofNullable(parts.group("queue")));
  }

  SqsEndpoint endpoint(Map<String, String> environment) {
    SqsConnection.Defaults usual = SqsConnection.Defaults.of(environment);
    return new SqsEndpoint(
        region.or(usual::regionInVariables).orElse(SqsConnection.USUAL_REGION),
        server,
        Optional.empty(),
        usual.keys(),
        Optional.empty());
  }

  /** Each driver is written with those of the keys that it has. */
  Store on(Store store, Map<String, String> environment) {
    Store placed =
        new Store(store.driver(), store.keys(), Optional.empty())
            .with(Store.URL, "sqs://")
            .with(SqsConnection.REGION.name(), endpoint(environment).region());
    return server
        .map(url -> placed.with(SqsConnection.ENDPOINT.name(), url.toString()))
        .orElse(placed);
  }
}
