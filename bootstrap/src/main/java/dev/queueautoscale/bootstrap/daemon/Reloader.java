package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Admission;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads the config again, and lets it through only if all of it can be applied. */
final class Reloader {
  private final Supplier<Config> source;
  private final ClusterApi api;
  private final ConsoleLog log;

  Reloader(Supplier<Config> source, ClusterApi api, ConsoleLog log) {
    this.source = source;
    this.api = api;
    this.log = log;
  }

  Optional<Config> reload(Config current) {
    try {
      Config next = source.get();
      List<String> fixed = current.fixedKeysChangedIn(next);
      if (!fixed.isEmpty()) {
        throw new BadInputException(
            "a reload can't change " + String.join(", ", fixed) + "; use run --replace");
      }
      next.listeners(api);
      Admission.require(next);
      log.note("reloaded " + next.file());
      return Optional.of(next);
    } catch (BadInputException | IOException e) {
      ("keeping the old config: " + e.getMessage()).lines().forEach(log::error);
      return Optional.empty();
    }
  }
}
