package dev.queueautoscale.bootstrap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;

/** The program's entry point. */
public final class Main {
  private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();

  private Main() {}

  public static void main(String[] arguments) {
    int code = 1;
    try {
      PrintWriter out = writer(FileDescriptor.out);
      PrintWriter err = writer(FileDescriptor.err);
      SignalTrap signals = new SignalTrap(EXIT_CODE);
      code = Cli.run(new Terminal(System.in, out, err, System.getenv(), signals::trap), arguments);
    } finally {
      EXIT_CODE.complete(code);
    }
    System.exit(code);
  }

  private static PrintWriter writer(FileDescriptor descriptor) {
    return new PrintWriter(new FileOutputStream(descriptor), true, UTF_8);
  }
}
