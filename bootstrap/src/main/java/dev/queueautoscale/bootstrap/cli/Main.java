package dev.queueautoscale.bootstrap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** The program's entry point. */
public final class Main {
  private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();

  private Main() {}

  public static void main(String[] arguments) {
    int code = 1;
    try {
      code =
          Cli.run(
              new Terminal(
                  System.in,
                  writer(FileDescriptor.out),
                  writer(FileDescriptor.err),
                  System.getenv(),
                  Main::trapSignals),
              arguments);
    } finally {
      EXIT_CODE.complete(code);
    }
    System.exit(code);
  }

  private static PrintWriter writer(FileDescriptor descriptor) {
    return new PrintWriter(new FileOutputStream(descriptor), true, UTF_8);
  }

  /** The JVM waits for its hooks, and this one waits for the command to end in its own time. */
  private static BooleanSupplier trapSignals() {
    AtomicBoolean signalled = new AtomicBoolean();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  signalled.set(true);
                  Runtime.getRuntime().halt(EXIT_CODE.join());
                },
                "shutdown"));
    return signalled::get;
  }
}
