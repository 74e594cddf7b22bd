package dev.queueautoscale.config.plugin;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs plugins' code on other threads, so that the caller can give up on code that hangs. */
final class PluginThreads implements AutoCloseable {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("plugin"));

  /** While a plugin has a call overdue, it gets no other, which would only wait as long. */
  private final Map<Class<?>, Future<?>> overdue = new ConcurrentHashMap<>();

  /** Throws whatever the {@code work} does, or else {@link TimeoutException} if it is too slow. */
  <T> T run(Class<?> plugin, Duration patience, Callable<T> work) throws Throwable {
    Future<?> earlier = overdue.get(plugin);
    if (earlier != null && !earlier.isDone()) {
      throw new TimeoutException("an earlier call has not returned");
    }
    Future<T> call = threads.submit(work);
    try {
      return call.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      overdue.put(plugin, call);
      throw new TimeoutException("no answer in " + Seconds.text(patience));
    } catch (ExecutionException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  /** Interrupts the calls that still hang. */
  @Override
  public void close() {
    threads.shutdownNow();
  }
}
