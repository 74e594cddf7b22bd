package dev.queueautoscale.application.remote;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.platform.PlatformException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A call to a platform on another thread, which the loop looks at once a tick. */
final class Call<T> {
  private volatile @Nullable T value;
  private volatile @Nullable PlatformException failure;

  Call(Executor executor, Callable<T> action) {
    executor.execute(
        () -> {
          try {
            value = action.call();
          } catch (PlatformException e) {
            failure = e;
          } catch (Throwable e) {
            // Its message is left out, since a library's may quote a URL.
            failure = new PlatformException("it failed with " + e.getClass().getName());
          }
        });
  }

  boolean done() {
    return value != null || failure != null;
  }

  /** Only once it is done. */
  T result() throws PlatformException {
    PlatformException failed = failure;
    if (failed != null) {
      throw failed;
    }
    return requireNonNull(value);
  }
}
