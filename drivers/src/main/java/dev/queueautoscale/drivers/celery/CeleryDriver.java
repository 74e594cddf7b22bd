package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Celery, for Python, on a Redis broker. */
public final class CeleryDriver extends RedisDriver {
  public static final String USUAL_SEPARATOR = "\u0006\u0016";
  public static final List<Integer> USUAL_STEPS = List.of(0, 3, 6, 9);

  private static final Key<String> PREFIX =
      Key.text("prefix", "The transport option global_keyprefix.").withDefault("");
  private static final Key<List<Integer>> STEPS =
      Key.integer(Bounds.atLeast("priority_steps", 0), "The transport option of that name.")
          .list("[0, 3, 6, 9]")
          .withDefault(USUAL_STEPS);
  private static final Key<String> SEPARATOR =
      Key.text("priority_separator", "The transport option sep.").withDefault(USUAL_SEPARATOR);
  private static final Key<Boolean> ACKS_LATE =
      Key.flag("acks_late", "Whether the app sets task_acks_late.").withDefault(false);
  private static final Pattern BINDING =
      Pattern.compile("(?<prefix>.*)_kombu\\.binding\\.(?!celeryev$)(?!.*pidbox$).+");

  public CeleryDriver() {
    super("celery", new CeleryWorkers(), PREFIX, STEPS, SEPARATOR, ACKS_LATE);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    List<Integer> steps = block.get(STEPS).stream().distinct().toList();
    return new CeleryLayout(
        block.get(PREFIX),
        block.get(SEPARATOR),
        steps.isEmpty() ? USUAL_STEPS : steps,
        block.get(ACKS_LATE));
  }

  /** Each member of an exchange's set of bindings ends in a queue's name. */
  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    for (String key : scan.keys("*", "set")) {
      Matcher binding = BINDING.matcher(key);
      for (String member : binding.matches() ? scan.members(key) : List.<String>of()) {
        scan.found(binding.group("prefix"), member.replaceFirst("(?s).*" + USUAL_SEPARATOR, ""));
      }
    }
  }
}
