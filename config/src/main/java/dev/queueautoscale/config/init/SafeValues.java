package dev.queueautoscale.config.init;

import dev.queueautoscale.config.KnownSecrets;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes imported values fit to be written. A secret becomes a variable, and any other variable that
 * only the app knows gets today's value as its default.
 */
final class SafeValues {
  private static final Pattern MORE_SECRET_NAMES =
      Pattern.compile("(?i).*(WEBHOOK|SALT|PASSPHRASE).*");

  /** A path, a flag or nothing, whatever its name suggests. */
  private static final Pattern NO_SECRET = Pattern.compile("(?i)|true|false|null|(/[a-z\\d_.-]+)+");

  private static final Pattern RANDOM = Pattern.compile("(?=.*\\d)(?=.*[a-zA-Z])[\\w+=]{32,}");
  private static final String SECRET_WORD =
      "[\\w.-]{0,60}(?:pass(?:word|wd)?|secret|token|key|auth|dsn)(?:_\\w{1,30})?";
  private static final Pattern SECRET_OPTION = Pattern.compile("(?i)--?(" + SECRET_WORD + ")");

  /** A URL's password, or else a name and its value. A NUL stands for a variable. */
  private static final Pattern EMBEDDED_SECRET =
      Pattern.compile(
          "(?i)(://[^/:@\\s]*:|redis[\\w-]{0,12}://(?=[^/:\\s]+@))([^\\s\\x00]{1,500})(?=@)"
              + "|(?<![\\w.-])-{0,2}("
              + SECRET_WORD
              + ")=[\"']?([^\\s\\x00&;\"'$][^\\s\\x00&;\"']*)");

  private final Surroundings context;

  /** For each wanted name, the variable that stands for each of its values. */
  private final Map<String, Map<String, String>> secrets = new HashMap<>();

  private final Map<String, String> byValue = new HashMap<>();
  private final Map<String, Origin> needed = new TreeMap<>();

  SafeValues(Surroundings context) {
    this.context = context;
  }

  /** The variables that the user has yet to set, and where their values were. */
  Map<String, Origin> needed() {
    return needed;
  }

  /** One of a program's own variables. */
  String variable(String name, String text, Program program) {
    if (!ConfigText.hasVariable(text) && isSecret(name, text)) {
      return hidden(name, ConfigText.filled(text, any -> ""), program);
    }
    return written(text, isSecretName(name), program);
  }

  String password(String text, Program program) {
    return variable(SafeUrl.VARIABLE, ConfigText.inlined(text, program.environment()), program);
  }

  String text(String text, Program program) {
    String inlined = ConfigText.inlined(text, program.environment());
    return written(inlined, false, program);
  }

  List<String> command(Program program) {
    List<String> words = new ArrayList<>();
    String previous = "";
    for (String word : program.words()) {
      Matcher option = SECRET_OPTION.matcher(previous);
      boolean secret = option.matches() && !word.startsWith("-");
      words.add(
          secret
              ? variable(
                  nameFor(option.group(1)),
                  ConfigText.inlined(word, program.environment()),
                  program)
              : text(word, program));
      previous = word;
    }
    return words;
  }

  private String written(String text, boolean secret, Program program) {
    // The same URL may be in a variable of the program's and in its command.
    String known = byValue.get(text);
    if (known != null && text.contains("://")) {
      return ConfigText.Reference.to(known);
    }
    Deque<String> references = new ArrayDeque<>();
    String literal =
        ConfigText.replaced(
            text,
            used -> {
              references.add(reference(used, secret, program));
              return "\0";
            });
    String safe =
        EMBEDDED_SECRET
            .matcher(literal)
            .replaceAll(found -> Matcher.quoteReplacement(embedded(found, program)));
    return Pattern.compile("\0")
        .matcher(safe)
        .replaceAll(
            any -> Matcher.quoteReplacement(references.isEmpty() ? "" : references.remove()));
  }

  private String embedded(MatchResult found, Program program) {
    int secret = found.group(2) == null ? 4 : 2;
    if (secret == 4 && NO_SECRET.matcher(found.group(secret)).matches()) {
      return found.group();
    }
    String name = secret == 2 ? SafeUrl.VARIABLE : nameFor(found.group(3));
    return found.group().substring(0, found.start(secret) - found.start())
        + hidden(name, found.group(secret), program);
  }

  private String reference(ConfigText.Reference used, boolean secret, Program program) {
    AppVariables variables = context.variables(program.withEnvironment(Map.of()));
    String name = used.name();
    Optional<String> now = variables.get(name).or(used::fallback);
    Predicate<String> hides = value -> isSecret(secret ? SafeUrl.VARIABLE : name, value);
    if (now.filter(hides).isPresent()) {
      return hidden(name, now.get(), program);
    }
    if (context.environment().containsKey(name)) {
      return new ConfigText.Reference(
              name, used.fallback().filter(value -> !value.isEmpty() && !hides.test(value)))
          .text();
    }
    if (now.isEmpty() && !variables.all().containsKey(name)) {
      needed.putIfAbsent(name, program.origin());
      return used.text();
    }
    // A default ends at the first brace.
    String value = now.orElse("");
    return value.contains("}")
        ? ConfigText.literal(value)
        : new ConfigText.Reference(name, Optional.of(value)).text();
  }

  /** Two programs may give one name different values. */
  private String hidden(String wanted, String value, Program program) {
    String base = wanted.replaceAll("\\W", "_");
    Map<String, String> names = secrets.computeIfAbsent(base, any -> new HashMap<>());
    String next = names.isEmpty() ? base : base + "__" + (names.size() + 1);
    String name = names.computeIfAbsent(value, any -> next);
    byValue.putIfAbsent(value, name);
    if (!value.equals(context.environment().get(name))) {
      needed.putIfAbsent(name, program.origin());
    }
    return ConfigText.Reference.to(name);
  }

  private static boolean isSecret(String name, String value) {
    return (isSecretName(name) && !NO_SECRET.matcher(value).matches())
        || RANDOM.matcher(value).matches()
        || EMBEDDED_SECRET.matcher(value).find();
  }

  private static boolean isSecretName(String name) {
    return KnownSecrets.isSecretName(name) || MORE_SECRET_NAMES.matcher(name).matches();
  }

  private static String nameFor(String option) {
    return option.replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
  }
}
