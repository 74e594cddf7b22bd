package dev.queueautoscale.drivers.command;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Any broker, seen through a program of the user's. */
public record CommandDriver(ProgramRunner runner) implements Driver {
  /** A read that takes longer counts as blind anyway. */
  private static final Duration TIMEOUT = ofSeconds(4);

  private static final Key<List<String>> OBSERVE =
      Key.text("observe", "A program that prints a queue's state.")
          .list("[./observe, \"{queue}\"]");

  @Override
  public String name() {
    return "command";
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(OBSERVE);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    return context.command(OBSERVE).map(observe -> new Observed(runner, observe));
  }

  private record Observed(ProgramRunner runner, CommandTemplate observe) implements Connection {
    @Override
    public String location() {
      return observe.toString();
    }

    @Override
    public QueueSource open() {
      return new CommandSource(runner, queue -> observe.forQueues(List.of(queue)), TIMEOUT);
    }
  }
}
