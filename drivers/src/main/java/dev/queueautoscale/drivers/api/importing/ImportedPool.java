package dev.queueautoscale.drivers.api.importing;

import java.util.List;
import java.util.Optional;

/**
 * The workers of a queue or a group, as {@code init} will write them. Texts are {@link ConfigText}.
 *
 * @param queues in order of priority
 */
public record ImportedPool(
    Program program, Store store, List<String> queues, Size size, Optional<String> slaSeconds) {
  /** In place of a queue's name: every queue that no other pool has. */
  public static final String ANY_QUEUE = "*";

  /**
   * What is absent gets the default.
   *
   * @param sharedMax a ceiling for all the pools of one {@link Origin} together
   */
  public record Size(Optional<String> min, Optional<String> max, Optional<String> sharedMax) {}

  /** It grows to as many workers as the program has copies. */
  public static ImportedPool of(Program program, Store store, List<String> queues) {
    Size size = new Size(Optional.empty(), program.count(), Optional.empty());
    return new ImportedPool(program, store, queues, size, Optional.empty());
  }

  /** This pool, and one like it for every other queue. */
  public List<ImportedPool> andAnyOther() {
    return List.of(this, withQueues(List.of(ANY_QUEUE)));
  }

  public ImportedPool keepingOneWorker() {
    return withSize(new Size(Optional.of("1"), size.max(), size.sharedMax()));
  }

  public ImportedPool withQueues(List<String> others) {
    return new ImportedPool(program, store, others, size, slaSeconds);
  }

  public ImportedPool withSize(Size other) {
    return new ImportedPool(program, store, queues, other, slaSeconds);
  }

  public ImportedPool on(Store other, Program itsProgram) {
    return new ImportedPool(itsProgram, other, queues, size, slaSeconds);
  }
}
