package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.config.init.Draft;
import dev.queueautoscale.config.init.SafeUrl;
import dev.queueautoscale.config.init.Scouting;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    sortOptions = false,
    header = "Looks at a Redis or a database, and writes a config for the queues that it finds.",
    description = "It only reads the store, never overwrites a file, and writes no password.")
final class InitCommand extends Subcommand {
  @Option(
      names = "--url",
      required = true,
      paramLabel = "URL",
      description = "Where the queues are, as in redis://localhost or postgres://app@db/shop.")
  private String url = "";

  @Option(
      names = "--driver",
      paramLabel = "DRIVER",
      description = "Which framework, if the store has several or is still empty.")
  private @Nullable String driver;

  @Option(
      names = "--prefix",
      paramLabel = "PREFIX",
      description = "Which app, if the store has several.")
  private @Nullable String prefix;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "After --, the worker's command, with {queue} for its queue. Default: the framework's usual one.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Path file = cli().configFile();
    String exists = file + " exists already; name another file with -c";
    require(!Files.exists(file, LinkOption.NOFOLLOW_LINKS), exists);
    Optional<Driver> chosen =
        Optional.ofNullable(driver)
            .map(
                name ->
                    Names.parse(Driver.class, name)
                        .filter(Draft.DRIVERS::contains)
                        .orElseThrow(
                            () ->
                                new BadInputException(
                                    "--driver must be one of "
                                        + Draft.DRIVERS.stream()
                                            .map(Names::of)
                                            .collect(joining(", ")))));
    Scouting.Result found = Scouting.of(url, chosen, Optional.ofNullable(prefix));
    Draft draft =
        new Draft(
            found,
            new SafeUrl(found.url(), terminal().environment()),
            command,
            requireNonNull(file.toAbsolutePath().normalize().getParent()));
    try {
      Files.writeString(file, draft.text(), StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new BadInputException(exists);
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    }
    terminal()
        .out()
        .println(
            Text.plain(
                "Wrote "
                    + file
                    + " for "
                    + Names.of(found.driver())
                    + ", with "
                    + Figures.count(found.queues().size(), "queue")
                    + "."));
    draft.nextSteps().forEach(step -> terminal().out().println(Text.plain(step)));
    return 0;
  }
}
