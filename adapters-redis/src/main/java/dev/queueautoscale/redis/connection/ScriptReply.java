package dev.queueautoscale.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Typed access to the array that a script returns. */
public record ScriptReply(List<?> values) {
  public static final ScriptReply EMPTY = new ScriptReply(List.of());

  public long number(int index) {
    return (Long) values.get(index);
  }

  public byte[] bytes(int index) {
    return (byte[]) values.get(index);
  }

  public String text(int index) {
    return new String(bytes(index), UTF_8);
  }

  /** Scripts say "none" with an empty string, because a nil would end their array. */
  public Optional<String> optionalText(int index) {
    return Optional.of(text(index)).filter(text -> !text.isEmpty());
  }

  public ScriptReply array(int index) {
    return new ScriptReply((List<?>) values.get(index));
  }

  public List<ScriptReply> arrays() {
    return IntStream.range(0, values.size()).mapToObj(this::array).toList();
  }

  public List<String> texts() {
    return IntStream.range(0, values.size()).mapToObj(this::text).toList();
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public boolean isArray(int index) {
    return values.get(index) instanceof List;
  }

  /** Scripts leave out what an idle queue doesn't have. */
  public ScriptReply arrayOrEmpty(int index) {
    return index < values.size() ? array(index) : EMPTY;
  }

  public List<Long> numbers() {
    return IntStream.range(0, values.size()).mapToObj(this::number).toList();
  }

  /** A score or a stamp, which Lua must pass as text to keep its fraction; 0 if there is none. */
  public double decimal(int index) {
    try {
      return Double.parseDouble(text(index).replace("inf", "Infinity"));
    } catch (NumberFormatException e) {
      return 0;
    }
  }
}
