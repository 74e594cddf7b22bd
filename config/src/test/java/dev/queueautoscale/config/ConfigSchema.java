package dev.queueautoscale.config;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Setting;
import dev.queueautoscale.keys.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the JSON Schema from the keys that the loader asks for in a config with every block. */
final class ConfigSchema {
  private static final ObjectMapper JSON =
      new ObjectMapper().configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
  private static final String VARIABLE = "#/definitions/variable";

  private final JsonNodeFactory json = JsonNodeFactory.instance;
  private final ObjectNode definitions = json.objectNode();
  private final Set<String> drivers = new Plugins(List.of(), Set.of()).drivers().keySet();

  /** By block, in which a queue or group is called {@code *}. */
  private final Map<String, Map<String, Setting>> asked = new LinkedHashMap<>();

  ConfigSchema(Path scratch) throws IOException {
    StringBuilder yaml =
        new StringBuilder(
            """
        sla_defaults: {schedules: [{}]}
        queues: {some-queue: {connection: sql, schedules: [{}]}}
        groups: {some-group: {connection: sql, schedules: [{}]}}
        limits: {shared: {some-limit: {}}}
        connections:
        """);
    drivers.forEach(name -> yaml.append("  %s: {driver: %1$s}\n".formatted(name)));
    ConfigLoader loader =
        new ConfigLoader(Files.writeString(scratch.resolve("c.yaml"), yaml), Map.of(), this::note);
    // It lacks every required key, but reading goes on past problems.
    assertThatThrownBy(loader::whole).isInstanceOf(BadInputException.class);
  }

  private void note(Setting setting) {
    asked
        .computeIfAbsent(
            setting.block().replaceAll("\\.some-\\w+|\\[0]", ".*"), block -> new LinkedHashMap<>())
        .merge(
            setting.key().name(),
            setting,
            (first, next) -> first.value().isPresent() || next.value().isEmpty() ? first : next);
  }

  /** Each key's dotted path, with {@code *} for a user's own name, and the defaults that it has. */
  Map<String, List<Object>> defaults() {
    Map<String, List<Object>> all = new TreeMap<>();
    asked.forEach(
        (block, settings) -> {
          String path =
              block.isEmpty()
                  ? ""
                  : block.replaceFirst("^connections\\.[^.]+", "connections.*") + ".";
          settings.forEach(
              (name, setting) ->
                  all.computeIfAbsent(path + name, key -> new ArrayList<>())
                      .addAll(defaultOf(setting).stream().toList()));
        });
    return all;
  }

  String text() {
    definitions.putObject("variable").put("type", "string").put("pattern", "\\$\\{.+\\}");
    ObjectNode schema =
        json.objectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put(
                "$comment",
                "Generated from the keys' declarations. See 'Adding a key' in architecture.md.")
            .put("title", "queue-autoscale config")
            .put("description", "Any single value may be written as ${VAR} or ${VAR:-default}.");
    schema.setAll(block(""));
    // Only a plugin can bring a driver of another name.
    schema.putObject("if").putArray("required").add("plugins_dir");
    schema
        .withObject("/else/properties/connections/additionalProperties/properties")
        .set("driver", orVariable(choices(drivers)));
    schema.set("definitions", definitions);
    // An object with nothing nested in it takes one line.
    Matcher leaves =
        Pattern.compile("\\{\n[^{}]*}").matcher(schema.toPrettyString().replace("\" : ", "\": "));
    return leaves.replaceAll(leaf -> Matcher.quoteReplacement(leaf.group().replaceAll("\n *", " ")))
        + "\n";
  }

  private ObjectNode block(String path) {
    ObjectNode node = json.objectNode();
    ObjectNode properties = json.objectNode();
    ArrayNode required = json.arrayNode();
    for (Setting setting :
        requireNonNull(asked.get(path), "no key is asked for in " + path).values()) {
      String name = setting.key().name();
      ObjectNode property = property(setting, path.isEmpty() ? name : path + "." + name);
      properties.set(
          name, path.matches("sla_defaults|\\w+\\.[^.]+") ? shared(name, property) : property);
      setting.key().example().ifPresent(any -> required.add(name));
    }
    if (required.isEmpty()) {
      node.putArray("type").add("object").add("null");
    } else {
      node.put("type", "object").set("required", required);
    }
    return node.put("additionalProperties", false).set("properties", properties);
  }

  /** A key that several blocks declare alike is defined once. */
  private ObjectNode shared(String name, ObjectNode property) {
    definitions.putIfAbsent(name, property);
    return definitions.get(name).equals(property)
        ? json.objectNode().put("$ref", "#/definitions/" + name)
        : property;
  }

  private ObjectNode property(Setting setting, String path) {
    Key<?> key = setting.key();
    ObjectNode node = json.objectNode().put("description", key.meaning());
    if (key.type().listExample().isPresent()) {
      node.put("type", "array").set("items", value(key, path + ".*"));
    } else {
      node.setAll(value(key, path));
    }
    defaultOf(setting).ifPresent(value -> node.set("default", JSON.valueToTree(value)));
    return node;
  }

  private ObjectNode value(Key<?> key, String path) {
    Type<?> type = key.type();
    return switch (type.kind()) {
      case BLOCK -> key.equals(Keys.FLEET) ? orAdvise(block(path)) : block(path);
      case NAMED -> types("object", "null").set("additionalProperties", named(path));
      case FLAG -> orVariable(types("boolean"));
      case NUMBER -> orVariable(bounded(types("number"), type.bounds().orElseThrow()));
      case INTEGER -> orVariable(bounded(types("integer"), type.bounds().orElseThrow()));
      case TEXT_OR_NULL -> types("string", "null");
      case TEXT, SECRET ->
          type.choices().isEmpty() || key.name().equals("driver")
              ? scalar()
              : orVariable(choices(type.choices()));
    };
  }

  private ObjectNode orAdvise(ObjectNode block) {
    ObjectNode node = orVariable(block);
    node.withArray("anyOf").add(choices(List.of("advise")));
    return node;
  }

  private ObjectNode named(String path) {
    if (!path.equals("connections")) {
      return asked.containsKey(path + ".*") ? block(path + ".*") : scalar();
    }
    ObjectNode connection = types("object");
    connection.putArray("required").add("driver");
    for (String driver : drivers) {
      ObjectNode rule = connection.withArray("allOf").addObject();
      rule.withObject("/if/properties/driver").put("const", driver);
      rule.set("then", block("connections." + driver));
    }
    return connection;
  }

  private static Optional<Object> defaultOf(Setting setting) {
    Optional<?> value =
        setting.key().defaultValue().isPresent() ? setting.key().defaultValue() : setting.value();
    return value
        .filter(any -> setting.key().example().isEmpty())
        .map(ConfigSchema::plain)
        .filter(plain -> !List.of("", "[]").contains(plain.toString()));
  }

  private static Object plain(Object value) {
    if (value instanceof Duration || value instanceof Number) {
      return new BigDecimal(
          Text.number(
              value instanceof Duration time ? Seconds.of(time) : ((Number) value).doubleValue()));
    }
    if (value instanceof Enum<?> choice) {
      return Names.of(choice);
    }
    return value instanceof Boolean || value instanceof Collection ? value : value.toString();
  }

  private ObjectNode bounded(ObjectNode number, Bounds bounds) {
    if (!bounds.choices().isEmpty()) {
      return choices(bounds.choices());
    }
    number.put(bounds.leastExcluded() ? "exclusiveMinimum" : "minimum", bounds.least());
    return bounds.most() == Bounds.NONE ? number : number.put("maximum", bounds.most());
  }

  private ObjectNode choices(Collection<?> values) {
    return json.objectNode().set("enum", JSON.valueToTree(values));
  }

  private ObjectNode scalar() {
    return types("string", "number", "boolean");
  }

  private ObjectNode types(String... names) {
    return json.objectNode().set("type", JSON.valueToTree(names.length == 1 ? names[0] : names));
  }

  private ObjectNode orVariable(ObjectNode literal) {
    ObjectNode node = json.objectNode();
    node.putArray("anyOf").add(literal).addObject().put("$ref", VARIABLE);
    return node;
  }
}
