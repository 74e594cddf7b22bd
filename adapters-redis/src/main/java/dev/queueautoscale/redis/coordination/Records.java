package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.formats.json.UnreadableRecordException;
import java.util.Optional;

/** Reads the records that managers leave for each other in Redis. */
final class Records {
  private Records() {}

  static <T> T read(String json, Class<T> type) {
    try {
      return StoredJson.read(json, type);
    } catch (UnreadableRecordException e) {
      throw new StoreException("a " + type.getSimpleName() + " in Redis " + e.getMessage());
    }
  }

  /** For records that are written anew if they are missing. A later release's still fails. */
  static <T> Optional<T> readIfWhole(String json, Class<T> type) {
    try {
      return Optional.of(StoredJson.read(json, type));
    } catch (UnreadableRecordException e) {
      return e.laterRelease() ? Optional.of(read(json, type)) : Optional.empty();
    }
  }

  /** For records that only refine sizing, and so are better skipped than failed on. */
  static <T> Optional<T> readIfAble(String json, Class<T> type) {
    try {
      return Optional.of(StoredJson.read(json, type));
    } catch (UnreadableRecordException e) {
      return Optional.empty();
    }
  }
}
