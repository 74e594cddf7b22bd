package dev.queueautoscale.bootstrap.remote;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttendanceTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aManagerThatHangsHasDroppedOutAndOneThatShutsDownHasNot(boolean hangs) {
    TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 4, 4));
    cluster.host("a", 2).start();
    cluster.run(2);
    TestHost other = cluster.host("b", 2).start();
    cluster.run(30);
    Attendance attendance = new Attendance("b");
    attendance.see(Optional.of(cluster.summary()));
    assertThat(attendance.droppedOut()).isFalse();

    if (hangs) {
      other.suspended = true;
    } else {
      other.processes.drainTime = ofSeconds(10);
      other.shutDown();
    }
    cluster.run(60, () -> attendance.see(Optional.of(cluster.summary())));

    assertThat(cluster.summary().managers())
        .extracting(ManagerSummary::managerId)
        .containsExactly("a");
    assertThat(attendance.droppedOut()).isEqualTo(hangs);
  }
}
