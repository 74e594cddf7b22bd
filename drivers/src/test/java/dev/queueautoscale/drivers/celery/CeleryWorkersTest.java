package dev.queueautoscale.drivers.celery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.api.Flags;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CeleryWorkersTest {
  @ParameterizedTest
  @CsvSource({
    "celery -A shop worker -B, true",
    "./work {queue} --beat, true",
    "python3 -B -m celery -A shop worker --beat, true",
    "python3 -B -m celery -A shop worker, false"
  })
  void onlyTheWorkersOwnOptionEmbedsTheScheduler(String command, boolean embedded) {
    assertThat(new CeleryWorkers(Broker.REDIS).schedulesJobs(Flags.of(List.of(command))))
        .isEqualTo(embedded);
  }
}
