package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Turns the signals that end or reload a process into flags that a command can look at. */
final class SignalTrap {
  private final CompletableFuture<Integer> exitCode;
  private final AtomicBoolean stop = new AtomicBoolean();
  private final AtomicBoolean reload = new AtomicBoolean();
  private final AtomicBoolean handOver = new AtomicBoolean();

  SignalTrap(CompletableFuture<Integer> exitCode) {
    this.exitCode = exitCode;
  }

  /** Unless {@code reloads}, SIGHUP is just another request to stop. */
  OperatorSignals trap(boolean reloads) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::awaitTheCommand, "shutdown"));
    if (reloads) {
      // A terminal that is closed sends SIGHUP too, and that means "stop".
      boolean hadTerminal = hasTerminal();
      on("HUP", () -> (hadTerminal && !hasTerminal() ? stop : reload).set(true));
      on("USR1", () -> handOver.set(true));
    }
    return new OperatorSignals(stop::get, () -> reload.getAndSet(false), handOver::get);
  }

  /** The JVM waits for its hooks, and this one lets the command end in its own time. */
  private void awaitTheCommand() {
    stop.set(true);
    Runtime.getRuntime().halt(exitCode.join());
  }

  private static boolean hasTerminal() {
    try {
      new FileInputStream("/dev/tty").close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * By reflection, because naming {@code sun.misc.Signal} draws a warning that nothing can
   * suppress.
   */
  private static void on(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      Object named = signal.getConstructor(String.class).newInstance(name);
      MethodHandle handle = MethodHandles.dropArguments(run, 0, signal);
      Object proxy = MethodHandleProxies.asInterfaceInstance(handler, handle);
      signal.getMethod("handle", signal, handler).invoke(null, named, proxy);
    } catch (ReflectiveOperationException e) {
      // This system has no such signal.
    }
  }
}
