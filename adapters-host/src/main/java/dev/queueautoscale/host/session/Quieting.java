package dev.queueautoscale.host.session;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The first step in stopping Sidekiq: SIGTSTP makes it take no more jobs, and its process title
 * tells when it has none left. The title needs no Redis, so this works in an outage and in the
 * guard.
 */
final class Quieting {
  private static final int SIGTSTP = 20;
  private static final Pattern TITLE =
      Pattern.compile("sidekiq .*\\[(?<busy>\\d+) of \\d+ busy](?<quiet> stopping)?");

  /** Three heartbeats. A Sidekiq that has no title by then, as on JRuby, never will. */
  private static final Duration TITLE_PATIENCE = ofSeconds(30);

  /**
   * SIGTERM makes it put its jobs back within 25 s, whereas the SIGKILL at the timeout loses them.
   */
  private static final Duration LAST_CHANCE = ofSeconds(30);

  private final Set<ProcessId> told = new HashSet<>();

  /** Quiets whatever can be quieted, and returns whether SIGTERM may follow. */
  boolean reached(List<ProcessStat> session, Duration waited, Duration timeout) {
    // Until it has a handler, SIGTSTP would suspend it, and it has no job that SIGTERM could harm.
    List<ProcessStat> listening =
        session.stream()
            .flatMap(process -> Signals.current(process.id()).stream())
            .filter(process -> process.catches(SIGTSTP))
            .toList();
    Map<ProcessId, Matcher> titles = new HashMap<>();
    for (ProcessStat process : listening) {
      Matcher title = TITLE.matcher(Proc.commandLine(process.pid()));
      if (title.lookingAt()) {
        titles.put(process.id(), title);
      }
    }
    (titles.isEmpty() ? listening.stream().map(ProcessStat::id) : titles.keySet().stream())
        .filter(id -> !told.contains(id) && Signals.send("TSTP", id))
        .forEach(told::add);
    if (listening.isEmpty() || waited.plus(LAST_CHANCE).compareTo(timeout) >= 0) {
      return true;
    }
    return titles.isEmpty()
        ? waited.compareTo(TITLE_PATIENCE) >= 0
        : titles.values().stream()
            .allMatch(title -> title.group("busy").equals("0") && title.group("quiet") != null);
  }
}
