package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNullElse;

import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Peels off what a program is started through, so that signals reach the worker itself. What the
 * wrappers did becomes its user, directory, variables and niceness.
 */
final class Wrappers {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");
  private static final Pattern SHELL = Pattern.compile("(.*/)?(ba|da|a|z)?sh");

  /** Each matches a wrapper with its options, which a NUL ends like every word. */
  private static final Pattern IDLE =
      wrapper("(exec|nohup|setsid|env)( -f| --fork| -w| --wait| --)* ");

  private static final Pattern NICE =
      wrapper("nice (?:(?:-n ?|--adjustment=|-)(?<level>-?\\d+) )?");
  private static final Pattern AS_USER =
      wrapper(
          "(?:(?:sudo|runuser) (?:-[EHnmp] )*(?:-[EHn]*u ?|--user[= ])|gosu |su-exec |setuidgid )(?<user>[^\\x00:]+)(?::\\w+)? (?:-[EHnmp] |-- )*");
  private static final Pattern REFUSED =
      Pattern.compile(
          "(.*/)?(sudo|su|runuser|setsid|nohup|docker|docker-compose|podman|kubectl|sail|ssh|screen|tmux|daemonize|start-stop-daemon|systemd-run)");

  private final ImportContext context;

  /** Wrappers that stay, such as a login shell. */
  private final List<String> kept = new ArrayList<>();

  private final List<String> notes = new ArrayList<>();
  private Program program;
  private List<String> words;

  /** The worker itself, and what to tell the user if it is imported. */
  record Peeled(Program program, List<String> notes) {}

  private Wrappers(Program program, ImportContext context) {
    this.program = program;
    this.words = program.words();
    this.context = context;
  }

  /** Absent if it can't run without a wrapper that would keep our signals from it. */
  static Optional<Peeled> peel(Program program, ImportContext context) {
    return new Wrappers(program, context).peel();
  }

  private Optional<Peeled> peel() {
    boolean peeled = true;
    while (peeled && !words.isEmpty()) {
      peeled = assignment() || prefix() || su() || shell();
    }
    if (words.isEmpty()
        || words.get(0).startsWith("-")
        || REFUSED.matcher(words.get(0)).matches()) {
      return Optional.empty();
    }
    AppVariables variables = context.variables(program);
    for (String word : words) {
      // A variable may hold several arguments, or none.
      boolean several =
          word.matches("\\$\\{[^}]*}")
              && variables.knows(word)
              && !variables.peek(word).matches("\\S+");
      kept.addAll(several ? variables.items(word, "\\s+") : List.of(word));
    }
    return Optional.of(new Peeled(program.withWords(kept), notes));
  }

  private boolean assignment() {
    boolean assigned = assign(words.get(0));
    words = words.subList(assigned ? 1 : 0, words.size());
    return assigned;
  }

  private boolean assign(String word) {
    Matcher assignment = ASSIGNMENT.matcher(word);
    if (assignment.matches()) {
      program = program.withVariable(assignment.group(1), assignment.group(2));
    }
    return assignment.matches();
  }

  private boolean prefix() {
    String line = String.join("\0", words) + "\0";
    Matcher idle = IDLE.matcher(line);
    Matcher nice = NICE.matcher(line);
    Matcher user = AS_USER.matcher(line);
    Matcher found = idle;
    if (nice.lookingAt()) {
      found = nice;
      program =
          program.withLaunch(
              program.launch().withNice(requireNonNullElse(nice.group("level"), "10")));
    } else if (user.lookingAt()) {
      found = user;
      program = program.withLaunch(program.launch().withUser(user.group("user")));
    } else if (!idle.lookingAt()) {
      return false;
    }
    words =
        words.subList(
            (int) found.group().chars().filter(letter -> letter == 0).count(), words.size());
    return true;
  }

  /** As in {@code su - deploy -c LINE}. */
  private boolean su() {
    if (!words.get(0).matches("(.*/)?(su|runuser)")) {
      return false;
    }
    Arguments arguments = Arguments.after("su|runuser", words).orElseThrow();
    List<String> line = arguments.take("-c", "--command");
    boolean login = arguments.drop("-", "-l", "--login");
    List<String> user = arguments.takeOperands("-[mp]");
    if (line.size() != 1 || user.size() != 1) {
      return false;
    }
    program = program.withLaunch(program.launch().withUser(user.get(0)));
    words = List.of("bash", login ? "-lc" : "-c", line.get(0));
    return true;
  }

  /** A shell that is given a line, perhaps by another wrapper. */
  private boolean shell() {
    int script = words.size() - 1;
    int shell = script - 1;
    while (shell >= 0 && words.get(shell).startsWith("-")) {
      shell--;
    }
    if (shell < 0
        || !SHELL.matcher(words.get(shell)).matches()
        || !words.get(script - 1).matches("-[a-z]*c[a-z]*")) {
      return false;
    }
    ShellLine line = ShellLine.parse(words.get(script), program.origin());
    List<String> start = words.subList(shell, script);
    String before = absorb(line.before());
    kept.addAll(words.subList(0, shell));
    // A login shell sets up the user's PATH. The worker stays a list of arguments, and replaces it.
    if (!before.isEmpty()
        || start.stream().anyMatch(word -> word.matches("-[a-z]*[li][a-z]*|--login"))) {
      kept.addAll(start);
      kept.addAll(List.of((before + " exec \"$@\"").strip(), start.get(0)));
    }
    if (!before.isEmpty()) {
      notes.add("the commands before its worker now run each time that one starts");
    }
    words = line.last().orElse(List.of());
    return true;
  }

  /** Takes in each {@code cd} and {@code export} that it can, and gives the rest as a line. */
  private String absorb(List<ShellLine.Step> steps) {
    StringBuilder rest = new StringBuilder();
    for (ShellLine.Step step : steps) {
      List<String> command = step.words().orElse(List.of(""));
      boolean moves = command.size() == 2 && command.get(0).equals("cd");
      if (moves && (rest.isEmpty() || command.get(1).startsWith("/"))) {
        program =
            program.withDirectory(
                program.directory().resolve(context.variables(program).value(command.get(1))));
      }
      boolean exports =
          command.indexOf("export") == 0
              && command.stream().skip(1).allMatch(ASSIGNMENT.asMatchPredicate());
      if (exports && rest.isEmpty()) {
        command.forEach(this::assign);
      }
      if (!rest.isEmpty() || !(moves || exports)) {
        rest.append(step.text());
      }
    }
    return rest.toString().strip();
  }

  private static Pattern wrapper(String pattern) {
    return Pattern.compile("(?:[^\\x00]*/)?" + pattern.replace(" ", "\\x00"));
  }
}
