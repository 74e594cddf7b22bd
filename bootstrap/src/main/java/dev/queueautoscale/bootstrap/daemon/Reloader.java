package dev.queueautoscale.bootstrap.daemon;

import static java.util.Objects.requireNonNull;

import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import com.google.inject.Scopes;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Version;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.check.Admission;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.otel.counter.EventCounters;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Puts configs in force. All that can be slow or fail happens on the caller's thread; the loop only
 * swaps a few references between two ticks.
 */
@Singleton
final class Reloader implements AutoCloseable {
  private final Injector process;
  private final RunOptions options;
  private final CurrentConfig current;
  private final OpenSources sources;
  private final Provider<ManagerIdentity> identity;
  private final EventBus events;
  private final EventCounters counters;
  private final ConsoleLog log;
  private final Queue<Runnable> betweenTicks = new ConcurrentLinkedQueue<>();
  private volatile @Nullable ConfigServices services;

  @Inject
  Reloader(
      Injector process,
      RunOptions options,
      CurrentConfig current,
      OpenSources sources,
      Provider<ManagerIdentity> identity,
      EventBus events,
      EventCounters counters,
      ConsoleLog log) {
    this.process = process;
    this.options = options;
    this.current = current;
    this.sources = sources;
    this.identity = identity;
    this.events = events;
    this.counters = counters;
    this.log = log;
  }

  /** Builds what the config brings, which is its last chance to be wrong. */
  ConfigServices prepare(Config config) {
    Injector own =
        process.createChildInjector(
            binder -> {
              binder.bindScope(PerConfig.class, Scopes.SINGLETON);
              binder.bind(Config.class).toInstance(config);
              binder.bind(ConfigServices.class);
            });
    return own.getInstance(ConfigServices.class);
  }

  /** Returns once {@code loop} has run the swap. */
  void apply(ConfigServices next, Executor loop) {
    Config config = next.config();
    ManagerInfo me =
        new ManagerInfo(
            identity.get(), Version.current(), config.fingerprint(), config.cluster().labels());
    ManagerConfig manager =
        new ManagerConfig(
            config.cluster().settings(),
            me,
            config.catalog(),
            sources.switchTo(config),
            config.limits(),
            config.secrets());
    Runnable swap =
        () -> {
          current.set(manager);
          events.sendTo(next);
          counters.track(config.catalog());
        };
    CompletableFuture.runAsync(swap, loop).join();
    Optional<ConfigServices> old = Optional.ofNullable(services);
    services = next;
    next.startAlerts();
    // A plugin's source may have yet to load the classes that close it.
    sources.closeDropped();
    old.ifPresent(ConfigServices::close);
  }

  /** Reads the config again, and returns why it was rejected, if it was. */
  Optional<String> reload() {
    Config next = null;
    try {
      next = options.configs().get();
      List<String> fixed = requireNonNull(services).config().fixedKeysChangedIn(next);
      if (!fixed.isEmpty()) {
        throw new BadInputException(
            "a reload can't change " + String.join(", ", fixed) + "; use run --replace");
      }
      Admission.require(next);
      apply(prepare(next), betweenTicks::add);
      log.note("reloaded " + next.file());
      return Optional.empty();
    } catch (IOException | RuntimeException | LinkageError e) {
      Optional.ofNullable(next).ifPresent(Config::close);
      Throwable cause = e instanceof ProvisionException && e.getCause() != null ? e.getCause() : e;
      boolean forPeople = cause instanceof BadInputException || cause instanceof IOException;
      String problems =
          forPeople
              ? String.valueOf(cause.getMessage())
              : "it failed with " + cause.getClass().getName();
      ("keeping the old config: " + problems).lines().forEach(log::error);
      return Optional.of(problems);
    }
  }

  /** The loop's part of any reload that is under way. */
  void swapIfDue() {
    Optional.ofNullable(betweenTicks.poll()).ifPresent(Runnable::run);
  }

  @Override
  public void close() {
    sources.close();
    Optional.ofNullable(services).ifPresent(ConfigServices::close);
  }
}
