package dev.queueautoscale.brokers.sqs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.brokers.testing.LocalSqs;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Each test has queues of its own prefix. */
@Tag("frameworks")
class ElasticMqTest extends QueueSourceContract {
  private static LocalSqs sqs;
  private static int tests;
  private final String prefix = "t" + tests++ + "-";
  private SqsSource source;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    sqs = new LocalSqs(directory, false);
  }

  @AfterAll
  static void stop() {
    sqs.close();
  }

  @BeforeEach
  void open() {
    Stream.of("emails", "c").forEach(queue -> sqs.queue(prefix + queue));
    source = SqsSourceTest.source(sqs.url(), new QueueNames(prefix, "", false, ".*-pidbox"));
  }

  @AfterEach
  void close() {
    source.close();
  }

  @Override
  protected QueueSource source() {
    return source;
  }

  @Override
  protected void push(String queue, int jobs) {
    sqs.send(prefix + queue, jobs, 0);
  }

  @Override
  protected void take(String queue, int jobs) {
    assertThat(sqs.receive(prefix + queue, jobs)).hasSize(jobs);
  }

  @Override
  protected QueueSource unreachable() {
    return SqsSourceTest.source(URI.create("http://127.0.0.1:" + Ports.free()), QueueNames.PLAIN);
  }

  @Override
  protected boolean tellsAges() {
    return false;
  }

  @Override
  protected boolean showsTurnover() {
    return false;
  }

  @Override
  protected String awkwardName() {
    return "-_" + "X".repeat(70);
  }

  @Test
  void countsEachKindOfJobWithoutReceivingAny() {
    push("emails", 3);
    take("emails", 1);
    sqs.send(prefix + "emails", 4, 600);
    QueueReading reading = watch("emails", 3);
    assertThat(
            List.of(reading.backlog(), reading.inFlight().orElseThrow(), reading.hints().delayed()))
        .containsExactly(2L, 1L, 4L);
    assertThat(reading.hints().lag()).contains(ofSeconds(60));
    var count = MessageSystemAttributeName.APPROXIMATE_RECEIVE_COUNT;
    assertThat(
            sqs.client
                .receiveMessage(
                    request ->
                        request
                            .queueUrl(sqs.queue(prefix + "emails"))
                            .messageSystemAttributeNames(count))
                .messages())
        .singleElement()
        .satisfies(job -> assertThat(job.attributes()).containsEntry(count, "1"));
  }

  @Test
  void aQueueThatIsNotThereIsNamedWithItsRegionAndNotCreated() {
    Map<String, ReadResult> results =
        source.read(List.of("typo", "no good", "emails"), clock.now());
    assertThat(((ReadResult.Blind) results.get("typo")).reason())
        .contains("SQS in eu-west-1", "no queue '" + prefix + "typo'");
    assertThat(((ReadResult.Blind) results.get("no good")).reason()).contains("can't be the name");
    assertThat(results.get("emails")).isInstanceOf(ReadResult.Seen.class);
    assertThat(sqs.client.listQueues().queueUrls()).noneMatch(url -> url.endsWith("typo"));
  }

  @Test
  void aQueueMayBeNamedByItsUrl() {
    push("emails", 2);
    assertThat(read(sqs.queue(prefix + "emails")).backlog()).isEqualTo(2);
  }

  @Test
  void discoveryLeavesHelpersAndDeadLettersAloneAndLetsGoOfDeletedQueues() {
    sqs.queue(prefix + "w1-pidbox");
    sqs.queue("another-apps");
    String dead = sqs.queue(prefix + "dead");
    String arn =
        sqs.client
            .getQueueAttributes(
                request -> request.queueUrl(dead).attributeNames(QueueAttributeName.QUEUE_ARN))
            .attributes()
            .get(QueueAttributeName.QUEUE_ARN);
    String policy = "{\"deadLetterTargetArn\": \"%s\", \"maxReceiveCount\": \"3\"}".formatted(arn);
    sqs.client.createQueue(
        request ->
            request
                .queueName(prefix + "orders")
                .attributes(Map.of(QueueAttributeName.REDRIVE_POLICY, policy)));
    assertThat(source.discover(List.of("*"), clock.now()))
        .isEqualTo(DiscoveryResult.of(Set.of("emails", "c", "orders")));
    sqs.client.deleteQueue(request -> request.queueUrl(sqs.queue(prefix + "c")));
    clock.sleep(ofSeconds(61));
    source.discover(List.of("*"), clock.now());
    assertThat(read("c").backlog()).isZero();
  }
}
