package dev.queueautoscale.bootstrap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command line within the test's process. */
record Invocation(int code, String out, String err) {
  static Invocation of(String input, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            Map.of(),
            reloads -> new OperatorSignals(() -> true, () -> false, () -> false));
    int code = Cli.run(terminal, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Invocation(code, out.toString(), err.toString());
  }
}
