package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.state.HostIdentity;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The programs in supervisord's files, and in those that they include. */
final class SupervisordFile {
  private static final Pattern PROGRAM =
      Pattern.compile("(?i)(program|fcgi-program|eventlistener) *: *(.+)");
  private static final Pattern EXPANSION = Pattern.compile("%%|%\\(([^)]*)\\)[-+0#\\d.]*[sdi]");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\G\\s*(?<name>[\\w.]+)\\s*=\\s*(?<value>(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\$\\{[^}]*+}|[^,\"'\\s])*+)\\s*(?:,\\s*|$)");

  /** Those that are carried over, and those whose effect workers have anyway. */
  private static final Set<String> KEPT =
      Set.of(
          "command",
          "directory",
          "user",
          "environment",
          "numprocs",
          "stopsignal",
          "process_name",
          "autostart",
          "autorestart",
          "redirect_stderr");

  private final Map<String, IniFile.Section> sections = new LinkedHashMap<>();
  private final Program app;
  private final ImportContext context;

  /** A program that names no directory gets that of the {@code app}. */
  SupervisordFile(List<Path> files, Program app, ImportContext context) {
    this.app = app;
    this.context = context;
    for (Path file : files) {
      IniFile.read(file, sections);
      Optional.ofNullable(sections.remove("include")).ifPresent(this::include);
    }
  }

  static boolean isOne(Path file, String text) {
    return file.toString().matches("(?i).*\\.(conf|ini)")
        || Pattern.compile("(?m)^\\h*\\[").matcher(text).find();
  }

  List<ListedProgram> programs() {
    List<ListedProgram> programs = new ArrayList<>();
    for (IniFile.Section section : sections.values()) {
      Matcher title = PROGRAM.matcher(section.title());
      if (title.matches()) {
        programs.add(new Settings(section, title.group(2)).listed());
      }
    }
    return programs;
  }

  private void include(IniFile.Section section) {
    Settings settings = new Settings(section, "");
    Path here = requireNonNull(section.origin().file().getParent());
    for (String pattern : settings.text("files").orElse("").split("\\s+", -1)) {
      List<Path> files = matching(here.resolve(context.variables(app).value(pattern)).normalize());
      if (files.isEmpty()) {
        context.note(section.origin(), "no file here matches " + pattern + ", which it includes");
      }
      files.stream().filter(Files::isRegularFile).forEach(file -> IniFile.read(file, sections));
    }
  }

  private static List<Path> matching(Path pattern) {
    if (!pattern.toString().matches(".*[*?\\[].*")) {
      return Files.exists(pattern) ? List.of(pattern) : List.of();
    }
    List<Path> paths = new ArrayList<>();
    for (Path parent : matching(requireNonNull(pattern.getParent()))) {
      try (DirectoryStream<Path> entries =
          Files.newDirectoryStream(parent, String.valueOf(pattern.getFileName()))) {
        entries.forEach(paths::add);
      } catch (IOException | PatternSyntaxException e) {
        // As in a shell, it matches nothing.
      }
    }
    return paths.stream()
        .filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
        .sorted()
        .toList();
  }

  /** One section's values, with their {@code %(name)s} expanded. */
  private final class Settings {
    private final Map<String, IniFile.Value> values = new LinkedHashMap<>();
    private final Origin origin;

    Settings(IniFile.Section section, String name) {
      Optional.ofNullable(sections.get("DEFAULT"))
          .ifPresent(shared -> values.putAll(shared.values()));
      values.putAll(section.values());
      this.origin = new Origin(section.origin().file(), section.origin().line(), name);
    }

    ListedProgram listed() {
      Settings daemon =
          new Settings(
              sections.getOrDefault("supervisord", new IniFile.Section("", origin, Map.of())), "");
      String command =
          text("command")
              .filter(not(String::isEmpty))
              .orElseThrow(() -> origin.problem("has no command"));
      Program.Launch launch =
          new Program.Launch(
              app.launch().user().or(() -> text("user")).or(() -> daemon.text("user")),
              Optional.empty(),
              text("stopsignal").map(SupervisordFile::signal).filter(not("TERM"::equals)));
      Program program =
          new Program(
              origin,
              ShellWords.split(command, placeOf("command")),
              app.directory(),
              Map.of(),
              launch,
              text("numprocs").or(() -> Optional.of("1")));
      program = withEnvironment(daemon.withEnvironment(program));
      AppVariables variables =
          new AppVariables(placeOf("numprocs"), context.variables(program).all());
      program
          .count()
          .filter(variables::knows)
          .ifPresent(count -> variables.count("numprocs", count));
      for (String directory :
          text("directory").or(() -> daemon.text("directory")).stream().toList()) {
        String path = new AppVariables(placeOf("directory"), variables.all()).value(directory);
        program = program.withDirectory(app.directory().resolve(path));
      }
      boolean started =
          text("autostart").map(variables::peek).flatMap(Names::parseFlag).orElse(true);
      return new ListedProgram(
          program, started, values.keySet().stream().filter(not(KEPT::contains)).toList());
    }

    private Program withEnvironment(Program given) {
      String text = text("environment").orElse("");
      Matcher variable = VARIABLE.matcher(text);
      Program program = given;
      int end = 0;
      while (end < text.length() && variable.find()) {
        List<String> value = ShellWords.split(variable.group("value"), placeOf("environment"));
        program = program.withVariable(variable.group("name"), String.join("", value));
        end = variable.end();
      }
      if (end < text.length()) {
        throw placeOf("environment")
            .problem("environment must look like A=\"one\",B=\"two\"; check its commas and quotes");
      }
      return program;
    }

    private Optional<String> text(String key) {
      return Optional.ofNullable(values.get(key))
          .map(value -> EXPANSION.matcher(ConfigText.literal(value.text())))
          .map(
              matcher ->
                  matcher.replaceAll(found -> Matcher.quoteReplacement(expansion(key, found))));
    }

    private String expansion(String key, MatchResult found) {
      String name = found.group(1);
      if (name == null) {
        return "%";
      }
      if (name.matches("ENV_\\w+")) {
        return ConfigText.Reference.to(name.substring("ENV_".length()));
      }
      if (name.equals("numprocs") && !key.equals(name)) {
        return text(name).orElse("1");
      }
      return switch (name) {
        case "here" -> ConfigText.literal(String.valueOf(placeOf(key).file().getParent()));
        case "program_name" -> origin.name();
        case "group_name" -> group();
        case "process_num" -> "{slot}";
        case "host_node_name" -> "${HOSTNAME:-" + HostIdentity.hostName() + "}";
        default ->
            throw placeOf(key)
                .problem(
                    key
                        + " has a %(name)s that supervisord doesn't know; a variable is %(ENV_NAME)s, and a percent sign %%");
      };
    }

    private String group() {
      for (IniFile.Section section : sections.values()) {
        IniFile.Value members = section.values().get("programs");
        if (members != null && List.of(members.text().split("\\s*,\\s*")).contains(origin.name())) {
          return section.title().replaceFirst("^group:", "");
        }
      }
      return origin.name();
    }

    private Origin placeOf(String key) {
      Origin place = Optional.ofNullable(values.get(key)).map(IniFile.Value::origin).orElse(origin);
      return new Origin(place.file(), place.line(), origin.name());
    }
  }

  private static String signal(String written) {
    String name = written.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
    return Map.of("2", "INT", "15", "TERM").getOrDefault(name, name);
  }
}
