package dev.queueautoscale.host.proc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Reads Linux's {@code /proc}. */
public final class Proc {
  private static final Path ROOT = Path.of("/proc");

  private Proc() {}

  public static String bootId() throws IOException {
    return Files.readString(ROOT.resolve("sys/kernel/random/boot_id")).strip();
  }

  public static double uptimeSeconds() throws IOException {
    String uptime = Files.readString(ROOT.resolve("uptime"));
    return Double.parseDouble(uptime.substring(0, uptime.indexOf(' ')));
  }

  /** Zero if it can't be told. */
  public static double ageSeconds(ProcessId process) {
    try {
      return Math.max(
          0, uptimeSeconds() - (double) process.startTicks() / ProcessStat.TICKS_PER_SECOND);
    } catch (IOException e) {
      return 0;
    }
  }

  /** Pages are 4 KiB on x86, but up to 64 KiB on Arm. */
  public static double pageMb() throws IOException {
    try (Stream<String> lines = Files.lines(ROOT.resolve("self/smaps"), ISO_8859_1)) {
      return lines
              .filter(line -> line.startsWith("KernelPageSize:"))
              .findFirst()
              .map(line -> Double.parseDouble(line.replaceAll("\\D", "")))
              .orElse(4.0)
          / 1024;
    }
  }

  /** Fails rather than miss a process that is there, since a missing worker counts as gone. */
  public static ProcessTable scan() throws IOException {
    ProcessTable table = new ProcessTable();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(ROOT, "[0-9]*")) {
      for (Path entry : entries) {
        stat(entry).filter(process -> !process.dead()).ifPresent(table::add);
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e);
    }
    return table;
  }

  /** The processes, zombies too, that a table lacks. Far quicker than a scan. */
  public static List<ProcessStat> newerThan(ProcessTable table) throws IOException {
    List<ProcessStat> found = new ArrayList<>();
    for (String name : names(ROOT)) {
      if (Character.isDigit(name.charAt(0)) && table.get(Long.parseLong(name)).isEmpty()) {
        stat(ROOT.resolve(name)).ifPresent(found::add);
      }
    }
    return found;
  }

  /** How a process ended, as a shell would say it. It shows only until its parent has reaped it. */
  public static OptionalInt exitCode(ProcessId zombie) {
    String line = text(zombie.pid(), "stat").strip();
    if (line.isEmpty()
        || !ProcessStat.parse(line).dead()
        || !ProcessStat.parse(line).id().equals(zombie)) {
      return OptionalInt.empty();
    }
    int status = Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1));
    int signal = status & 0x7f;
    return OptionalInt.of(signal == 0 ? status >> 8 : 128 + signal);
  }

  /** Present while its main thread sleeps, and the same for as long as that sleep lasts. */
  public static Optional<String> sleep(long pid) {
    String status = text(pid, "status");
    return status.contains("State:\tS")
        ? Optional.of(status.substring(Math.max(0, status.indexOf("voluntary_ctxt_switches"))))
        : Optional.empty();
  }

  /** A file of a process, or nothing if it can't be read. */
  public static String text(long pid, String name) {
    try {
      return Files.readString(ROOT.resolve(Long.toString(pid)).resolve(name), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /** What a process's descriptors point to, by their numbers. */
  public static Map<String, String> descriptors(long pid) {
    Map<String, String> links = new HashMap<>();
    names(ROOT.resolve(pid + "/fd"))
        .forEach(number -> links.put(number, link(pid, "fd/" + number)));
    return links;
  }

  private static List<String> names(Path directory) {
    return List.of(Objects.requireNonNullElse(directory.toFile().list(), new String[0]));
  }

  public static Optional<ProcessStat> stat(long pid) throws IOException {
    return stat(ROOT.resolve(Long.toString(pid)));
  }

  public static Optional<ProcessStat> stat(Path directory) throws IOException {
    try {
      String line = Files.readString(directory.resolve("stat"), ISO_8859_1);
      return line.isEmpty() ? Optional.empty() : Optional.of(ProcessStat.parse(line));
    } catch (NoSuchFileException | AccessDeniedException e) {
      return Optional.empty();
    } catch (IOException e) {
      if (Files.exists(directory.resolve("stat"))
          && !String.valueOf(e.getMessage()).contains("No such process")) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Where a link such as {@code exe} or {@code fd/1} points, or nothing if it can't be read. */
  public static String link(long pid, String name) {
    try {
      return Files.readSymbolicLink(ROOT.resolve(Long.toString(pid)).resolve(name)).toString();
    } catch (IOException e) {
      return "";
    }
  }

  /** The user that a process runs as. */
  public static OptionalLong owner(long pid) {
    try {
      return OptionalLong.of(
          Integer.toUnsignedLong(
              (Integer) Files.getAttribute(ROOT.resolve(Long.toString(pid)), "unix:uid")));
    } catch (IOException | UnsupportedOperationException e) {
      return OptionalLong.empty();
    }
  }

  public static boolean inOwnNamespace(long pid) {
    return link(pid, "ns/pid").equals(link(ProcessHandle.current().pid(), "ns/pid"));
  }

  /** The start of a process's arguments or title, joined by spaces; empty if it can't be read. */
  public static String commandLine(long pid) {
    try (InputStream in = Files.newInputStream(ROOT.resolve(pid + "/cmdline"))) {
      return new String(in.readNBytes(4096), UTF_8).replace('\0', ' ').strip();
    } catch (IOException e) {
      return "";
    }
  }

  /**
   * Whether another JVM has a descriptor that links to {@code target}. False where none can be
   * seen.
   */
  public static boolean anyJavaHasOpen(String target) {
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::pid)
        .filter(pid -> pid != ProcessHandle.current().pid() && link(pid, "exe").contains("/java"))
        .anyMatch(pid -> descriptors(pid).containsValue(target));
  }
}
