package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.formats.text.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes pools of the workers that an app's own files describe. */
final class AppImport {
  private static final int DEPTH = 4;
  private static final Pattern SUPERVISORD_FILES =
      Pattern.compile(
          "(?i)(?!.*(?<![a-z])(dev|development|local|test|testing|staging)(?![a-z])).*\\.(conf|ini)");
  private static final Pattern PROGRAM_SECTION = Pattern.compile("(?m)^\\h*\\[program:");

  /**
   * @param files those that the pools came from; none if they are the framework's usual ones
   */
  record Found(List<Path> files, List<ImportedPool> pools) {}

  private final List<Importer> importers = BuiltInDrivers.importers();
  private final List<BadInputException> failures = new ArrayList<>();
  private final Surroundings context;
  private final Predicate<ImportedPool> wanted;

  AppImport(Surroundings context, Predicate<ImportedPool> wanted) {
    this.context = context;
    this.wanted = wanted;
  }

  /** A supervisor's programs run in the {@code working} directory unless they name another. */
  Found from(List<Path> files, Path working) {
    List<ImportedPool> pools = new ArrayList<>();
    List<ListedProgram> programs = new ArrayList<>();
    List<Path> supervisord = new ArrayList<>();
    for (Path file : files) {
      String text = TextFile.read(file);
      Program app = app(rootOf(file), file);
      Optional<List<ImportedPool>> own = first(importer -> importer.read(file, app, context));
      if (own.isPresent()) {
        pools.addAll(own.get());
      } else if (SupervisordFile.isOne(file, text)) {
        supervisord.add(file);
      } else {
        programs.addAll(Procfile.programs(file, app));
        if (Files.exists(file.resolveSibling(".env"))) {
          context.note(
              Origin.of(file),
              "workers get the .env beside it only if the app itself reads that; else add its variables to env");
        }
      }
    }
    for (Path first : supervisord.stream().limit(1).toList()) {
      Program app = Program.in(working, Origin.of(first), context.givenUser());
      programs.addAll(new SupervisordFile(supervisord, app, context).programs());
    }
    pools.addAll(workersAmong(programs));
    return new Found(files, pools.stream().filter(this::usable).toList());
  }

  /** From the first of an app's files to have workers. Each may lead to those after it. */
  Optional<Found> in(Path directory) {
    List<List<Path>> sources = sourcesIn(directory);
    for (int at = 0; at < sources.size(); at++) {
      Set<String> before = Set.copyOf(context.notes());
      Found found = tolerant(sources.get(at), directory);
      Optional<Path> missing =
          found.pools().stream()
              .map(pool -> pool.program().directory())
              .filter(not(Files::isDirectory))
              .findFirst();
      if (missing.isPresent()) {
        context.notes().retainAll(before);
        context.note(
            Origin.of(found.files().get(0)),
            "not imported: its workers run in " + missing.get() + ", which is not here");
      } else if (!found.pools().isEmpty()) {
        for (List<Path> other : sources.subList(at + 1, sources.size())) {
          if (!isFrameworks(directory, other.get(0))) {
            context.note(
                Origin.of(other.get(0)), "not read; to import it instead, name it with --from");
          }
        }
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  /** For an app of a known framework whose workers no file describes. */
  Optional<Found> usual(Path directory) {
    // A guess is no substitute for a file that could be mended.
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
    return first(
        importer ->
            Optional.of(
                    importer.usual(app(directory, directory), context).stream()
                        .filter(this::usable)
                        .toList())
                .filter(not(List::isEmpty))
                .map(pools -> new Found(List.of(), pools)));
  }

  /** A file that the user didn't name may be a template, or meant for another host. */
  private Found tolerant(List<Path> files, Path directory) {
    Set<String> before = Set.copyOf(context.notes());
    try {
      return from(files, directory);
    } catch (BadInputException e) {
      failures.add(e);
      context.notes().retainAll(before);
      context.notes().add(e.getMessage() + ". Nothing of it is imported");
      return new Found(files, List.of());
    }
  }

  private List<List<Path>> sourcesIn(Path directory) {
    Map<Path, List<Path>> byDirectory = new LinkedHashMap<>();
    for (Path file : AppFiles.find(directory, DEPTH, SUPERVISORD_FILES)) {
      if (WorkerApp.text(file).filter(PROGRAM_SECTION.asPredicate()).isPresent()) {
        byDirectory.computeIfAbsent(file.getParent(), any -> new ArrayList<>()).add(file);
      }
    }
    List<List<Path>> sources = new ArrayList<>(byDirectory.values());
    Stream.concat(
            Stream.of("Procfile"),
            importers.stream().flatMap(importer -> importer.files().stream()))
        .map(directory::resolve)
        .filter(Files::isRegularFile)
        .forEach(file -> sources.add(List.of(file)));
    return sources;
  }

  private boolean isFrameworks(Path directory, Path file) {
    String name = directory.relativize(file).toString();
    return importers.stream().anyMatch(importer -> importer.files().contains(name));
  }

  /** Programs that don't start by themselves count only where there are no others. */
  private List<ImportedPool> workersAmong(List<ListedProgram> programs) {
    List<ImportedPool> pools = new ArrayList<>();
    programs.stream()
        .filter(ListedProgram::started)
        .forEach(listed -> pools.addAll(poolsOf(listed)));
    boolean enough = !pools.isEmpty();
    for (ListedProgram listed : programs.stream().filter(not(ListedProgram::started)).toList()) {
      List<ImportedPool> own = enough ? List.of() : poolsOf(listed);
      pools.addAll(own);
      context.note(
          listed.program().origin(),
          own.isEmpty()
              ? "not imported: it has autostart=false"
              : "imported in spite of autostart=false");
    }
    return pools;
  }

  private List<ImportedPool> poolsOf(ListedProgram listed) {
    Origin origin = listed.program().origin();
    Optional<Wrappers.Peeled> peeled = Wrappers.peel(listed.program(), context);
    if (peeled.isEmpty()) {
      context.note(
          origin,
          "not imported: it needs a pipe, a substitution, a container or another wrapper that hides the process");
      return List.of();
    }
    Program program = peeled.get().program();
    Optional<List<ImportedPool>> pools = first(importer -> importer.pools(program, context));
    if (pools.isEmpty()) {
      context.note(origin, "not imported: it is no queue worker that init knows");
    } else if (!pools.get().isEmpty()) {
      peeled.get().notes().forEach(text -> context.note(origin, text));
      if (!listed.otherKeys().isEmpty()) {
        context.note(origin, "not carried over: " + String.join(", ", listed.otherKeys()));
      }
    }
    return pools.orElse(List.of());
  }

  private boolean usable(ImportedPool pool) {
    AppVariables variables = context.variables(pool.program());
    boolean named =
        pool.queues().equals(List.of(ImportedPool.ANY_QUEUE))
            || pool.queues().stream()
                .map(variables::value)
                .allMatch(name -> name.matches("(?!.*\\{slot})[^*\\p{Cc}\\x{FFFD}]{1,200}"));
    if (!named) {
      context.note(
          pool.program().origin(),
          "not imported: a queue's name is a pattern, differs by process, or is not UTF-8");
    }
    boolean runs =
        pool.size().max().map(variables::peek).filter(max -> max.matches("0+")).isEmpty();
    if (!runs) {
      context.note(pool.program().origin(), "not imported: it has no processes");
    }
    return named && runs && wanted.test(pool);
  }

  private Program app(Path directory, Path file) {
    return Program.in(directory, Origin.of(file), context.userOf(directory));
  }

  /** A file in an app's {@code config} directory, or just below it, belongs to that app. */
  private static Path rootOf(Path file) {
    Path directory = requireNonNull(file.getParent());
    return Stream.of(directory, requireNonNullElse(directory.getParent(), directory))
        .filter(path -> path.endsWith("config"))
        .map(Path::getParent)
        .findFirst()
        .orElse(directory);
  }

  private <T> Optional<T> first(Function<Importer, Optional<T>> question) {
    return importers.stream().flatMap(importer -> question.apply(importer).stream()).findFirst();
  }
}
