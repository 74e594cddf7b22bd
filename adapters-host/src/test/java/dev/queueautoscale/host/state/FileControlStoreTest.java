package dev.queueautoscale.host.state;

import dev.queueautoscale.application.contract.ControlStoreContract;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.testing.TestClock;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileControlStoreTest extends ControlStoreContract {
  @TempDir private Path directory;

  @Override
  protected ControlStore store() {
    return new FileControlStore(new StateDirectory(directory), new TestClock());
  }
}
