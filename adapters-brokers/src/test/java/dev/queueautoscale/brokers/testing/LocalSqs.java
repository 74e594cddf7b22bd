package dev.queueautoscale.brokers.testing;

import static java.time.Duration.ofSeconds;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/**
 * An ElasticMQ of the test's own, as {@code .ci/frameworks} installs it. It speaks the API of SQS.
 */
public final class LocalSqs implements AutoCloseable {
  public static final String REGION = "eu-west-1";
  public static final String SECRET = "dummy/s3cret";

  /** With these, no SDK looks any further for credentials. */
  public static final Map<String, String> ENVIRONMENT =
      Map.of(
          "AWS_ACCESS_KEY_ID",
          "dummy",
          "AWS_SECRET_ACCESS_KEY",
          SECRET,
          "AWS_DEFAULT_REGION",
          REGION,
          "AWS_EC2_METADATA_DISABLED",
          "true");

  private static final int BATCH = 10;

  public final int port = Ports.free();
  public final SqsClient client;
  private final Path directory;
  private Process server;

  /** A {@code durable} one keeps its jobs through a restart, and is slower. */
  public LocalSqs(Path directory, boolean durable) throws IOException {
    this.directory = directory;
    Files.writeString(
        directory.resolve("elasticmq.conf"),
        """
        include classpath("application.conf")
        rest-sqs {bind-hostname = "127.0.0.1", bind-port = %1$d}
        node-address {host = "127.0.0.1", port = %1$d}
        rest-stats.enabled = false
        messages-storage {enabled = %3$s, uri = "jdbc:h2:%2$s/messages;WRITE_DELAY=0"}
        """
            .formatted(port, directory, durable));
    client =
        SqsClient.builder()
            .endpointOverride(url())
            .region(Region.of(REGION))
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create("dummy", SECRET)))
            .build();
    start();
  }

  public void start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dconfig.file=" + directory.resolve("elasticmq.conf"),
                "-cp",
                "../bootstrap/target/elasticmq/*",
                "org.elasticmq.server.Main")
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("elasticmq.log").toFile());
    builder.environment().putAll(ENVIRONMENT);
    server = builder.start();
    await()
        .atMost(ofSeconds(120))
        .ignoreExceptions()
        .failFast("the server ended; see " + directory, () -> !server.isAlive())
        .until(() -> client.listQueues() != null);
  }

  public void stop() {
    server.toHandle().destroyForcibly();
    server.onExit().join();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** Makes the queue if need be, and returns its URL. */
  public String queue(String name) {
    return client.createQueue(request -> request.queueName(name)).queueUrl();
  }

  public void send(String queue, int jobs, int delaySeconds) {
    send(queue, jobs, delaySeconds, "job");
  }

  public void send(String queue, int jobs, int delaySeconds, String body) {
    String url = queue(queue);
    for (int sent = 0; sent < jobs; sent += BATCH) {
      var batch =
          IntStream.range(sent, Math.min(jobs, sent + BATCH))
              .mapToObj(
                  id ->
                      SendMessageBatchRequestEntry.builder()
                          .id("j" + id)
                          .messageBody(body)
                          .delaySeconds(delaySeconds)
                          .build())
              .toList();
      client.sendMessageBatch(request -> request.queueUrl(url).entries(batch));
    }
  }

  /** They stay in flight. */
  public List<Message> receive(String queue, int jobs) {
    String url = queue(queue);
    return client
        .receiveMessage(
            request -> request.queueUrl(url).maxNumberOfMessages(jobs).visibilityTimeout(600))
        .messages();
  }

  @Override
  public void close() {
    client.close();
    stop();
  }
}
