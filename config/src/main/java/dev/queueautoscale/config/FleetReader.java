package dev.queueautoscale.config;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.remote.AssumedFollower;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.fleet.command.CommandPlatform;
import dev.queueautoscale.fleet.kubernetes.AccessSource;
import dev.queueautoscale.fleet.kubernetes.ApiServer;
import dev.queueautoscale.fleet.kubernetes.Kind;
import dev.queueautoscale.fleet.kubernetes.KubernetesPlatform;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code fleet}, which hands a workload's workers to others to run. */
final class FleetReader {
  private static final String DNS_NAME = "[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?";
  private static final Pattern TARGET =
      Pattern.compile("(?i:(deployment|deploy|statefulset|sts)s?(?:\\.apps)?)/(.+)");

  private record Target(Kind kind, String name) {}

  private static final Key<Target> KUBERNETES =
      Key.parsed(
          "kubernetes",
          "The Deployment or StatefulSet to scale. {queue} becomes the queue's name.",
          "deployment/NAME or statefulset/NAME, with a name in lower case",
          FleetReader::target);
  private static final Key<String> NAMESPACE =
      Key.parsed(
          "namespace",
          "Default: that of the context, or of the manager's pod.",
          "a namespace's name",
          text -> Optional.of(text).filter(name -> name.matches(DNS_NAME)));
  private static final Key<Path> KUBECONFIG =
      Key.path("kubeconfig", "Default: KUBECONFIG, the pod's service account, or ~/.kube/config.");
  private static final Key<String> CONTEXT =
      Key.text("context", "Default: the kubeconfig's current one.");
  private static final Key<List<String>> SET =
      Key.text("set", "A command that sets the number of workers to {count}.")
          .list("[./scale, \"{queue}\", \"{count}\"]");
  private static final Key<List<String>> GET =
      Key.text("get", "A command that prints the number of workers.")
          .list("[./count, \"{queue}\"]");
  private static final Key<Boolean> ADVISE =
      Key.flag("advise", "Only publish desired_workers, for another autoscaler to follow.")
          .withDefault(false);
  private static final Key<Duration> TIMEOUT =
      Key.seconds(Bounds.positive("timeout_seconds"), "How long set or get may run.")
          .withDefault(ofSeconds(60));
  private static final Key<Duration> GRACE =
      Key.seconds(
          Bounds.atLeast("grace_seconds", 0),
          "With set: how long the platform waits for a worker to stop.");
  private static final Key<Duration> WORKER_GRACE =
      Key.seconds(
          Bounds.atLeast("worker_grace_seconds", 0),
          "How long a worker that is told to stop lets its jobs run.");
  private static final List<Key<?>> ALL =
      List.of(
          KUBERNETES,
          NAMESPACE,
          KUBECONFIG,
          CONTEXT,
          SET,
          GET,
          ADVISE,
          TIMEOUT,
          GRACE,
          WORKER_GRACE);

  private final Map<String, String> environment;
  private final Accounts accounts;

  /** Many fleets share a connection to their API server. */
  private final Map<AccessSource, ApiServer> servers = new HashMap<>();

  FleetReader(Map<String, String> environment, Accounts accounts) {
    this.environment = environment;
    this.accounts = accounts;
  }

  /** Makes the keys known for a queue, group or connection, whether or not they are read. */
  static void allow(Section section) {
    if (isShort(section)) {
      section.blank().block(Keys.FLEET).allow(ALL);
    } else {
      section.block(Keys.FLEET).allow(ALL);
    }
  }

  private static boolean isShort(Section section) {
    return !section.value(Keys.FLEET).asWritten().isEmpty();
  }

  /** A workload with a command of its own is run here, though its connection has a fleet. */
  static boolean applies(CommandReader keys) {
    return keys.workload().has(Keys.FLEET)
        || (keys.connection().has(Keys.FLEET) && !keys.workload().has(Keys.COMMAND));
  }

  Optional<FleetTemplate> read(CommandReader keys, WorkerType workers) {
    Section owner = keys.workload().has(Keys.FLEET) ? keys.workload() : keys.connection();
    refuse(owner, "has no use beside fleet; remove one of them", Keys.COMMAND);
    if (isShort(owner)) {
      return owner
          .value(Keys.FLEET)
          .parsed(
              "advise, or a block such as {kubernetes: deployment/emails}",
              text -> Optional.of(text).filter("advise"::equalsIgnoreCase))
          .map(any -> uncounted());
    }
    Section block = owner.block(Keys.FLEET);
    boolean advised = block.get(ADVISE);
    Optional<Duration> workerGrace = block.find(WORKER_GRACE).or(workers::ownGrace);
    if (block.has(KUBERNETES)) {
      refuse(block, "has no use beside kubernetes; remove it", SET, GET, TIMEOUT, GRACE);
      return kubernetes(block, advised, workerGrace);
    }
    refuse(block, "has no use without kubernetes; remove it", NAMESPACE, KUBECONFIG, CONTEXT);
    if (advised == block.has(SET)) {
      block.problem(
          "must have either kubernetes: deployment/NAME, or set and get, or advise: true");
      return Optional.empty();
    }
    return advised && !block.has(GET)
        ? Optional.of(uncounted())
        : commands(block, keys, workerGrace);
  }

  private static void refuse(Section block, String problem, Key<?>... keys) {
    Stream.of(keys).filter(block::has).forEach(key -> block.problem(key, problem));
  }

  private static FleetTemplate uncounted() {
    String title = "advice, assumed to be followed after " + Seconds.text(AssumedFollower.LAG);
    return new FleetTemplate(
        name ->
            new RemoteFleet(
                title, Optional.empty(), name, true, Optional.empty(), Optional.empty()),
        true,
        Map.of());
  }

  private static Optional<Target> target(String text) {
    Matcher match = TARGET.matcher(text);
    if (!match.matches() || !match.group(2).replace(Placeholder.QUEUE, "q").matches(DNS_NAME)) {
      return Optional.empty();
    }
    boolean deployment = match.group(1).toLowerCase(Locale.ROOT).startsWith("d");
    return Optional.of(new Target(deployment ? Kind.DEPLOYMENT : Kind.STATEFULSET, match.group(2)));
  }

  private Optional<FleetTemplate> kubernetes(
      Section block, boolean advised, Optional<Duration> workerGrace) {
    Optional<Target> found = block.find(KUBERNETES);
    Optional<ApiServer> server = found.flatMap(any -> server(block));
    if (server.isEmpty()) {
      return Optional.empty();
    }
    Target target = found.orElseThrow();
    String namespace = block.find(NAMESPACE).orElse(server.get().usualNamespace());
    Optional<Platform> platform =
        Optional.of(new KubernetesPlatform(server.get(), namespace, target.kind()));
    Function<String, RemoteFleet> maker =
        workload -> {
          String name = target.name().replace(Placeholder.QUEUE, workload);
          String title = Names.of(target.kind()) + "/" + name + " in " + namespace;
          return new RemoteFleet(title, platform, name, advised, Optional.empty(), workerGrace);
        };
    return Optional.of(
        new FleetTemplate(maker, target.name().contains(Placeholder.QUEUE), Map.of()));
  }

  private Optional<ApiServer> server(Section block) {
    AccessSource source =
        AccessSource.find(block.find(KUBECONFIG), block.find(CONTEXT), environment);
    try {
      if (!servers.containsKey(source)) {
        servers.put(source, new ApiServer(source, new HostProgramRunner()));
      }
    } catch (PlatformException e) {
      block.problem(KUBERNETES, "has no way to its cluster: " + e.getMessage());
    }
    return Optional.ofNullable(servers.get(source));
  }

  private Optional<FleetTemplate> commands(
      Section block, CommandReader keys, Optional<Duration> workerGrace) {
    boolean sets = block.has(SET);
    Optional<CommandTemplate> set = sets ? command(block, SET, keys) : Optional.empty();
    Optional<CommandTemplate> get = command(block, GET, keys);
    if (set.filter(
            it -> it.arguments().stream().noneMatch(word -> word.contains(CommandPlatform.COUNT)))
        .isPresent()) {
      block.problem(
          SET, "must have {count} in it, as in " + SET.type().listExample().orElseThrow());
    }
    if (get.isEmpty() || (sets && set.isEmpty())) {
      return Optional.empty();
    }
    Duration timeout = block.get(TIMEOUT);
    Optional<Duration> grace = block.find(GRACE);
    Function<String, RemoteFleet> maker =
        name -> {
          List<String> own = List.of(name);
          Platform platform =
              new CommandPlatform(
                  new HostProgramRunner(),
                  set.map(it -> it.forQueues(own)),
                  get.get().forQueues(own),
                  timeout);
          return new RemoteFleet(
              "the fleet of " + name, Optional.of(platform), "", !sets, grace, workerGrace);
        };
    return Optional.of(
        new FleetTemplate(maker, set.orElse(get.get()).takesQueue(), get.get().environment()));
  }

  private Optional<CommandTemplate> command(
      Section block, Key<List<String>> key, CommandReader keys) {
    if (!block.has(key)) {
      block.value(key).missing(key.type().listExample().orElseThrow());
      return Optional.empty();
    }
    return keys.read(block.value(key), key, WorkerType.PLAIN, List.of("queue"), accounts);
  }
}
