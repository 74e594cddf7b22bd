package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Celery's queues on a Redis broker. Its lists are not its backlog: they hold jobs that are not
 * due, and lack those that workers have prefetched.
 *
 * @param prefix the transport option {@code global_keyprefix}
 * @param acksLate whether the jobs that workers hold include the running ones
 */
public record CeleryLayout(
    String prefix, String separator, List<Integer> prioritySteps, boolean acksLate)
    implements QueueLayout {
  private static final Script OVERVIEW = Scripts.whole(CeleryLayout.class, "celery-overview.lua");

  /** Back in the lists, more jobs than this could not all be inspected, and would seem due. */
  private static final int MOST_RETURNABLE = 50;

  /** A worker that holds a job due this soon is kept, rather than stopped and started again. */
  private static final double KEPT_SECONDS = 120;

  /**
   * A job held for longer is probably a dead worker's, and says nothing of how busy the pool is.
   */
  private static final Duration STRANDED = ofSeconds(60);

  private record Held(String tag, double fetchedAt, Optional<Double> eta) {}

  @Override
  public List<String> prefixes() {
    return List.of(prefix);
  }

  @Override
  public boolean needsOneServer() {
    return true;
  }

  @Override
  public Script script() {
    return Scripts.perQueue(CeleryLayout.class, "celery.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return prioritySteps.stream()
        .map(step -> prefix + queue + (step == 0 ? "" : separator + step))
        .toList();
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    return IntStream.range(0, prioritySteps.size())
        .boxed()
        .flatMap(i -> context.state().list(i).markers().stream())
        .toList();
  }

  @Override
  public Optional<Script.Call> overview(List<String> queues, Instant wallTime) {
    return Optional.of(
        OVERVIEW.with(List.of(prefix + "unacked", prefix + "unacked_index"), List.of()));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    Map<String, List<Held>> held = new HashMap<>();
    for (ScriptReply row : overview.array(1).arrays()) {
      Held job = new Held(row.text(0), row.decimal(2), Payloads.iso(row.text(3)));
      held.computeIfAbsent(row.text(1), queue -> new ArrayList<>()).add(job);
    }
    boolean allSeen = overview.number(0) <= overview.array(1).values().size();
    return (reply, context) -> {
      Backlog backlog = new Backlog();
      long listed = 0;
      Duration lastWait = Duration.ZERO;
      for (int i = 0; i < prioritySteps.size(); i++) {
        ScriptReply step = reply.arrayOrEmpty(i);
        ListFollower list = context.state().list(i).saw(step.arrayOrEmpty(0), context.now());
        listed += addListed(list, step.arrayOrEmpty(1).texts(), backlog, context);
        lastWait = Collections.max(List.of(lastWait, list.lastWait()));
      }
      List<Held> own = held.getOrDefault(context.queue(), List.of());
      Set<String> tags = own.stream().map(Held::tag).collect(Collectors.toSet());
      long due = addHeld(own, context.state().earlierWaits(tags, lastWait), backlog, context);
      if (own.size() - due > (allSeen ? MOST_RETURNABLE : 0)) {
        backlog.wake(Duration.ZERO);
      }
      return backlog
          .throttled(listed == 0 && due > 0 && !acksLate)
          .seen(OptionalLong.empty(), List.of());
    };
  }

  /**
   * Returns how many are due, taking the jobs that were not inspected to be like those that were.
   */
  private static long addListed(
      ListFollower list, List<String> etas, Backlog backlog, ReadContext context) {
    long due = list.length();
    List<Duration> later = new ArrayList<>();
    for (int ahead = 0; ahead < etas.size(); ahead++) {
      Optional<Double> eta = Payloads.iso(etas.get(ahead));
      if (eta.filter(at -> !context.until(at).isZero()).isPresent()) {
        later.add(context.until(eta.get()));
        due--;
      } else {
        backlog.waiting(1, eta.map(context::since).orElse(list.ageBehind(ahead)));
      }
    }
    // The first worker up takes every task that is not due yet, so a batch gets no
    // workers before it is due.
    Collections.sort(later);
    boolean alone =
        later.size() == 1
            || (later.size() > 1 && later.get(1).minus(later.get(0)).toSeconds() > KEPT_SECONDS);
    backlog.delayed(later.size(), alone ? later.get(0) : Backlog.NEVER);

    long rest = list.length() - etas.size();
    if (rest > 0 && later.size() == etas.size()) {
      // They are probably for later too. One worker will sort them out.
      backlog.wake(Duration.ZERO).delayed(rest, Backlog.NEVER);
      return 0;
    }
    long restDue =
        rest == 0 ? 0 : Math.round((double) rest * (etas.size() - later.size()) / etas.size());
    backlog.waiting(restDue, list.ageBehind(etas.size()));
    return due - rest + restDue;
  }

  /** Returns how many are due. */
  private long addHeld(
      List<Held> held, Map<String, Duration> earlierWaits, Backlog backlog, ReadContext context) {
    long due = 0;
    for (Held job : held) {
      if (job.eta().filter(at -> !context.until(at).isZero()).isPresent()) {
        backlog.delayed(1, context.until(job.eta().get() - KEPT_SECONDS));
        continue;
      }
      due++;
      Duration since = context.since(Math.max(job.fetchedAt(), job.eta().orElse(0.0))).duration();
      Age age =
          job.eta()
              .map(context::since)
              .orElse(Age.of(since.plus(earlierWaits.getOrDefault(job.tag(), Duration.ZERO))));
      if (acksLate) {
        backlog.reportedInFlight(due).wake(Duration.ZERO);
      } else if (since.compareTo(STRANDED) > 0) {
        backlog.parked(1, age);
      } else {
        backlog.waiting(1, age);
      }
    }
    return due;
  }

  /** A list counts only if it holds Celery's messages, and is not one of its own mailboxes. */
  @Override
  public Finder finder() {
    Pattern noMailbox = Pattern.compile("(?s)(?!.*(?:\\.pidbox|celeryev))(.*)");
    KeyScan lists = new KeyScan(KeyScan.literal(prefix) + "*", "list", noMailbox);
    Script messages = Scripts.whole(CeleryLayout.class, "celery-lists.lua");
    Pattern step = Pattern.compile(Pattern.quote(separator) + "\\d+$");
    return link -> {
      List<String> keys = List.copyOf(lists.step(link));
      return keys.isEmpty()
          ? Set.of()
          : link.run(messages.with(keys, List.of())).texts().stream()
              .map(key -> step.matcher(key.substring(prefix.length())).replaceFirst(""))
              .collect(Collectors.toSet());
    };
  }
}
