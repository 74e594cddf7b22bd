package dev.queueautoscale.brokers.sqs;

import java.net.URI;
import java.util.Optional;

/**
 * Where an account's queues are, and how to get in. Its text form holds no secret.
 *
 * @param url in place of the region's own
 * @param account whose queues they are, if not the caller's
 * @param keys in place of the SDK's usual search for credentials
 * @param profile the one that that search takes from the AWS config files
 */
public record SqsEndpoint(
    String region,
    Optional<URI> url,
    Optional<String> account,
    Optional<AccessKeys> keys,
    Optional<String> profile) {
  public record AccessKeys(String id, String secret, Optional<String> sessionToken) {
    @Override
    public String toString() {
      return "***";
    }
  }

  @Override
  public String toString() {
    return "SQS in "
        + region
        + url.map(at -> " at " + at).orElse("")
        + account.map(id -> ", account " + id).orElse("");
  }
}
