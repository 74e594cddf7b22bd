package dev.queueautoscale.brokers.sqs;

import static java.time.Duration.ofSeconds;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_DELAYED;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE;

import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.brokers.sqs.SqsFailure.Scope;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/**
 * The only requests that we make of SQS, none of which touches a message. Any thread may call it.
 */
final class SqsLink implements AutoCloseable {
  static final int MOST_LISTED = 10_000;
  private static final Duration TIMEOUT = ofSeconds(3);
  private static final int PAGE = 1000;

  private static final List<QueueAttributeName> COUNTS =
      List.of(
          APPROXIMATE_NUMBER_OF_MESSAGES,
          APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE,
          APPROXIMATE_NUMBER_OF_MESSAGES_DELAYED);

  private final SqsEndpoint endpoint;
  private final AwsCredentialsProvider credentials;
  private final SqsClient client;

  SqsLink(SqsEndpoint endpoint) {
    this.endpoint = endpoint;
    this.credentials =
        endpoint
            .keys()
            .<AwsCredentialsProvider>map(
                keys -> StaticCredentialsProvider.create(credentials(keys)))
            .orElseGet(
                () ->
                    DefaultCredentialsProvider.builder()
                        .profileName(endpoint.profile().orElse(null))
                        .build());
    var builder =
        SqsClient.builder()
            .region(Region.of(endpoint.region()))
            .credentialsProvider(credentials)
            .httpClientBuilder(
                UrlConnectionHttpClient.builder().connectionTimeout(TIMEOUT).socketTimeout(TIMEOUT))
            // The next poll is the retry.
            .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry()));
    this.client = endpoint.url().map(builder::endpointOverride).orElse(builder).build();
  }

  private static AwsCredentials credentials(SqsEndpoint.AccessKeys keys) {
    return keys.sessionToken()
        .<AwsCredentials>map(token -> AwsSessionCredentials.create(keys.id(), keys.secret(), token))
        .orElseGet(() -> AwsBasicCredentials.create(keys.id(), keys.secret()));
  }

  String urlOf(String name) throws SqsFailure {
    Optional<String> url =
        call(
            "GetQueueUrl",
            name,
            () ->
                Optional.ofNullable(
                    client
                        .getQueueUrl(
                            request ->
                                request
                                    .queueName(name)
                                    .queueOwnerAWSAccountId(endpoint.account().orElse(null)))
                        .queueUrl()));
    return url.orElseThrow(
        () -> new SqsFailure(Scope.ALL, endpoint + " gave no queue's URL; check endpoint"));
  }

  CountedQueue.Counts count(String url, Optional<Duration> lag) throws SqsFailure {
    Map<QueueAttributeName, String> counts =
        call(
            "GetQueueAttributes",
            nameIn(url),
            () ->
                client
                    .getQueueAttributes(request -> request.queueUrl(url).attributeNames(COUNTS))
                    .attributes());
    if (!COUNTS.stream().allMatch(name -> counts.getOrDefault(name, "").matches("\\d{1,15}"))) {
      throw new SqsFailure(Scope.QUEUE, endpoint + " gave no counts; check endpoint");
    }
    long[] numbers = COUNTS.stream().map(counts::get).mapToLong(Long::parseLong).toArray();
    return new CountedQueue.Counts(numbers[0], OptionalLong.of(numbers[1]), numbers[2], lag);
  }

  /** The URLs of the queues whose names start so. */
  List<String> list(String start) throws SqsFailure {
    List<String> urls =
        call(
            "ListQueues",
            start,
            () ->
                client
                    .listQueuesPaginator(
                        request ->
                            request
                                .queueNamePrefix(start.isEmpty() ? null : start)
                                .maxResults(PAGE))
                    .queueUrls()
                    .stream()
                    .limit(MOST_LISTED + 1)
                    .toList());
    if (urls.size() > MOST_LISTED) {
      throw new SqsFailure(
          Scope.ALL,
          "there are over " + MOST_LISTED + " queues; start the pattern with more of their names");
    }
    return urls;
  }

  boolean holdsDeadLetters(String url) throws SqsFailure {
    return call(
        "ListDeadLetterSourceQueues",
        nameIn(url),
        () ->
            !client
                .listDeadLetterSourceQueues(request -> request.queueUrl(url))
                .queueUrls()
                .isEmpty());
  }

  static String nameIn(String url) {
    return url.substring(url.lastIndexOf('/') + 1);
  }

  private <T> T call(String action, String queue, Supplier<T> request) throws SqsFailure {
    try {
      credentials.resolveCredentials();
    } catch (RuntimeException e) {
      throw new SqsFailure(
          Scope.ALL,
          "found no AWS credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or AWS_PROFILE, or run under a role");
    }
    try {
      return request.get();
    } catch (AwsServiceException e) {
      throw refusal(e, action, queue);
    } catch (SdkException e) {
      boolean unknown =
          Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
              .anyMatch(UnknownHostException.class::isInstance);
      throw new SqsFailure(
          Scope.ALL,
          "can't reach %s%s; check region and endpoint"
              .formatted(endpoint, unknown ? ": no such host" : ""));
    }
  }

  private SqsFailure refusal(AwsServiceException refused, String action, String queue) {
    String code =
        Optional.ofNullable(refused.awsErrorDetails())
            .map(AwsErrorDetails::errorCode)
            .filter(text -> text.matches("[\\w.]{1,80}"))
            .orElse("");
    if (code.matches(".*(NonExistentQueue|QueueDoesNotExist).*")) {
      return new SqsFailure(
          Scope.MISSING,
          "%s has no queue '%s' that we may see; check its name, region and the permission sqs:%s"
              .formatted(endpoint, queue, action));
    }
    if (code.contains("AccessDenied")) {
      return new SqsFailure(Scope.QUEUE, "access is denied; grant the permission sqs:" + action);
    }
    if (code.matches(
        ".*(Token|Signature|UnrecognizedClient|InvalidSecurity|InvalidAccessKey|RequestExpired).*")) {
      return new SqsFailure(
          Scope.ALL,
          "%s refused the credentials (%s); check them, region and this host's clock"
              .formatted(endpoint, code));
    }
    return new SqsFailure(
        Scope.QUEUE,
        "%s answered %s with status %s %s"
            .formatted(endpoint, action, refused.statusCode(), code)
            .strip());
  }

  @Override
  public void close() {
    client.close();
  }
}
