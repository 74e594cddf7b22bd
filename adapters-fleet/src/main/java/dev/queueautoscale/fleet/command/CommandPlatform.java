package dev.queueautoscale.fleet.command;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Any platform, through two of the user's commands. It has one fleet.
 *
 * @param set absent if the fleet is only counted
 */
public record CommandPlatform(
    ProgramRunner runner, Optional<WorkerCommand> set, WorkerCommand get, Duration timeout)
    implements Platform {
  public static final String COUNT = "{count}";

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  @Override
  public Map<String, FleetState> read(Set<String> fleets) throws PlatformException {
    FleetState state = parse(run("get", get));
    return fleets.stream().collect(Collectors.toMap(name -> name, name -> state));
  }

  private static FleetState parse(byte[] output) throws PlatformException {
    JsonNode printed;
    try {
      printed = JSON.readTree(output);
    } catch (IOException e) {
      throw nonsense();
    }
    int workers = count(printed.isObject() ? printed.path("workers") : printed);
    return FleetState.counted(
        workers,
        printed.hasNonNull("ready")
            ? OptionalInt.of(Math.min(workers, count(printed.path("ready"))))
            : OptionalInt.empty(),
        printed.hasNonNull("draining") ? count(printed.path("draining")) : 0);
  }

  private static int count(JsonNode number) throws PlatformException {
    if (!number.isInt() || number.intValue() < 0 || number.intValue() > WorkerSettings.MOST) {
      throw nonsense();
    }
    return number.intValue();
  }

  /** What was printed is left out, since it may hold a secret. */
  private static PlatformException nonsense() {
    return new PlatformException(
        "get must print a number of workers, or {\"workers\": 3, \"ready\": 2, \"draining\": 1}, and nothing else");
  }

  @Override
  public boolean resize(String fleet, int from, int to) throws PlatformException {
    WorkerCommand template = set.orElseThrow();
    List<String> arguments =
        template.arguments().stream()
            .map(word -> word.replace(COUNT, Integer.toString(to)))
            .toList();
    run(
        "set",
        new WorkerCommand(arguments, template.directory(), template.environment())
            .runAs(template.user()));
    return true;
  }

  private byte[] run(String key, WorkerCommand command) throws PlatformException {
    ProgramRunner.Outcome outcome = runner.run(List.of(command), timeout).get(0);
    if (outcome instanceof ProgramRunner.Exited exited) {
      if (exited.code() != 0) {
        throw new PlatformException(
            key + " exited with " + exited.code() + "; run it by hand to see why");
      }
      return exited.output();
    }
    throw new PlatformException(
        outcome instanceof ProgramRunner.Killed
            ? key
                + " took over "
                + Seconds.text(timeout)
                + " (fleet.timeout_seconds), or printed over 64 KiB"
            : key + " could not be started");
  }

  @Override
  public Duration pace() {
    return ofSeconds(3);
  }

  /** A {@code get} might see what a {@code set} has half done. */
  @Override
  public boolean oneCallAtATime() {
    return true;
  }

  @Override
  public Duration lag() {
    return ofSeconds(60);
  }
}
