package dev.queueautoscale.keys;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.formats.text.WorkingDirectory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A YAML file being read, and every problem found in it so far. */
public final class Document {
  static final int MOST_BYTES = 2 << 20;
  static final int DEEPEST = 20;
  private static final int MOST_ALIASES = 10_000;
  private static final int MOST_PROBLEMS_SHOWN = 50;

  private record Problem(int line, String message) {}

  private final Path file;
  private final Variables variables;
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<String> secrets = new HashSet<>();
  private final Consumer<Setting> listener;
  private final Section root;

  /** The {@code listener} hears of each key that is asked for. */
  public Document(Path file, Map<String, String> environment, Consumer<Setting> listener) {
    this(file, compose(followingLinks(file)), environment, listener);
  }

  Document(
      Path file,
      @Nullable Node content,
      Map<String, String> environment,
      Consumer<Setting> listener) {
    this.file = file;
    this.variables = new Variables(environment);
    this.listener = listener;
    this.root = new Section(this, "", 1, content);
  }

  /** So that a reload reads the release that a link now leads to. */
  private static Path followingLinks(Path file) {
    Path entered = WorkingDirectory.asEntered(file);
    return file.isAbsolute() || entered.equals(file.toAbsolutePath().normalize()) ? file : entered;
  }

  /** The values of the secret keys that have been asked for. The set grows as reading goes on. */
  public Set<String> secrets() {
    return secrets;
  }

  public Section root() {
    return root;
  }

  /** What relative paths in the file start from. */
  public Path directory() {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }

  /** A problem with an environment variable that stands in for the file's settings. */
  public void problemInEnvironment(String message) {
    problem(0, message);
  }

  /** Fails with every problem found, in the order of their lines. */
  public void enforce() {
    if (problems.isEmpty()) {
      return;
    }
    StringBuilder text = new StringBuilder(Figures.count(problems.size(), "problem"));
    text.append(" in the config")
        .append(problems.size() > MOST_PROBLEMS_SHOWN ? ", of which the first are:" : ":");
    List<Problem> byLine = problems.stream().sorted(comparingInt(Problem::line)).toList();
    for (Problem problem : byLine.subList(0, Math.min(byLine.size(), MOST_PROBLEMS_SHOWN))) {
      String where = problem.line() == 0 ? "environment" : file + ":" + problem.line();
      text.append("\n  " + where + ": " + problem.message());
    }
    throw new BadInputException(text.toString());
  }

  boolean hasProblems() {
    return !problems.isEmpty();
  }

  void asked(Setting setting) {
    listener.accept(setting);
  }

  void problem(int line, String message) {
    problems.add(new Problem(line, Text.plain(message)));
  }

  Variables variables() {
    return variables;
  }

  private static @Nullable Node compose(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(DEEPEST);
    options.setMaxAliasesForCollections(MOST_ALIASES);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadInputException(
            file + ": a config may have at most " + (MOST_BYTES >> 20) + " MiB");
      }
      return new Yaml(options).compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
    } catch (IOException e) {
      throw new BadInputException(
          "can't read the config %s: %s; name it with -c FILE or QUEUE_AUTOSCALE_CONFIG"
              .formatted(file, BadInputException.reason(e)));
    } catch (MarkedYAMLException e) {
      // Not the library's own message: it quotes the line, which may hold a password.
      String context =
          e.getContextMark() == null || e.getContext() == null
              ? ""
              : " (" + e.getContext() + " from line " + (e.getContextMark().getLine() + 1) + ")";

      throw new BadInputException(
          "%s:%s: broken YAML: %s%s; indent and separate with plain spaces, and quote values that hold any of { } [ ] : # * ! &"
              .formatted(file, e.getProblemMark().getLine() + 1, problemOf(e), context));
    } catch (YAMLException e) {
      boolean notText = e.getCause() instanceof CharacterCodingException;
      throw new BadInputException(
          file
              + (notText
                  ? ": is not UTF-8 text; save it as UTF-8"
                  : ": broken YAML: " + e.getMessage()));
    }
  }

  static String problemOf(MarkedYAMLException e) {
    return e.getProblem().replaceAll("(?s)(alias|tag handle|tag is not allowed:) .*", "$1");
  }
}
