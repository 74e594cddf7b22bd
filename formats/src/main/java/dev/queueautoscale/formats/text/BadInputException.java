package dev.queueautoscale.formats.text;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The user's arguments, config or input are wrong. The message says where, and how to mend it. It
 * is kept short and plain, whatever it quotes.
 */
public class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message.lines().map(Text::brief).collect(joining("\n")));
  }

  public static BadInputException cannot(String action, Path file, IOException cause) {
    return new BadInputException("can't " + action + " " + file + ": " + reason(cause));
  }

  /** Java's own message is often just the path again. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileSystemException detailed) {
      return Objects.requireNonNullElse(detailed.getReason(), "a file is in the way");
    }
    return String.valueOf(failure.getMessage());
  }
}
