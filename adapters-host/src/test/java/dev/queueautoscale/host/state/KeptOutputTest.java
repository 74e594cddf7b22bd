package dev.queueautoscale.host.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.TestClock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptOutputTest {
  @TempDir private Path directory;

  private KeptOutput kept() {
    return new KeptOutput(new StateDirectory(directory), new TestClock());
  }

  @Test
  void aFollowerGetsEachLineOnceThroughEveryChangeOfFile() throws IOException {
    KeptOutput kept = kept();
    var follower = KeptOutputReader.ofWorkload(new StateDirectory(directory), "../a queue");
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      kept.accept(new Event.WorkerOutput("../a queue", i, "é".repeat(5000)));
      kept.accept(new Event.WorkerOutput("other", 1000, "hello"));
      kept.write();
      lines.addAll(follower.newLines());
    }

    assertThat(
            lines.stream()
                .map(line -> line.substring(line.indexOf('[') + 1, line.indexOf(']')))
                .toList())
        .isEqualTo(IntStream.range(0, 300).mapToObj(String::valueOf).toList());
    assertThat(KeptOutputReader.ofWorker(new StateDirectory(directory), 299).newLines()).hasSize(1);
    assertThat(KeptOutputReader.ofWorker(new StateDirectory(directory), 0).newLines()).isEmpty();
  }

  @Test
  void allWorkloadsTogetherStayWithinTheBound() {
    KeptOutput kept = kept();
    for (int workload = 0; workload < 180; workload++) {
      kept.accept(new Event.WorkerOutput("q" + workload, 1, "x".repeat(400_000)));
      kept.write();
    }

    assertThat(
            Stream.of(directory.resolve("logs").toFile().listFiles()).mapToLong(File::length).sum())
        .isBetween(KeptOutput.MOST_BYTES / 2, KeptOutput.MOST_BYTES + KeptOutput.MOST_BYTES_A_FILE);
  }
}
