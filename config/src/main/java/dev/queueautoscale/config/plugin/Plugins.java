package dev.queueautoscale.config.plugin;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;

import com.google.inject.ConfigurationException;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.Provider;
import com.google.inject.ProvisionException;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.spi.Message;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The built-in drivers, and the classes in the jars of {@code plugins_dir}. Guice builds the
 * latter, with the bindings of any module that a jar lists in {@code
 * META-INF/services/com.google.inject.Module}.
 */
public final class Plugins implements AutoCloseable {
  /**
   * Silenced, or a module that throws gets a stack trace. An unreferenced logger loses its level.
   */
  private static final Logger GUICE_LOG = Logger.getLogger("com.google.inject");

  /** For a module, a constructor or a driver, which may run a program. */
  private static final Duration SETUP = ofSeconds(30);

  /** For what the loop or a reload waits for: a forecast, or a source's closing. */
  private static final Duration BRIEF = ofSeconds(2);

  private final PluginThreads threads = new PluginThreads();
  private final URLClassLoader loader;
  private final Set<String> secrets;
  private @Nullable Injector injector;
  private @Nullable Map<String, Driver> drivers;

  /** The {@code secrets} are masked in whatever a plugin says, and may still be added to. */
  public Plugins(List<URL> jars, Set<String> secrets) {
    this.loader = new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader());
    this.secrets = secrets;
  }

  public static List<URL> jarsIn(Path directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.[jJ][aA][rR]")) {
      for (Path file : files) {
        jars.add(file.toUri().toURL());
      }
    }
    jars.sort(Comparator.comparing(URL::getPath));
    return jars;
  }

  /** By name, the built-in ones first. */
  public synchronized Map<String, Driver> drivers() {
    if (drivers == null) {
      Map<String, Driver> byName = new LinkedHashMap<>();
      BuiltInDrivers.all(new HostProgramRunner())
          .forEach(driver -> byName.put(driver.name(), driver));
      for (Driver added : fromJars()) {
        Driver driver = PluginGuard.around(Driver.class, added, this);
        String name = Names.normalized(driver.name());
        if (byName.putIfAbsent(name, driver) != null) {
          throw new PluginException(
              "brings a second driver named '%s', %s; rename it, or remove its jar"
                  .formatted(name, added.getClass().getName()));
        }
      }
      drivers = byName;
    }
    return drivers;
  }

  private Set<Driver> fromJars() {
    return loader.getURLs().length == 0 ? Set.of() : build(injector(), new Key<Set<Driver>>() {});
  }

  public Optional<Class<?>> find(String className) {
    try {
      return Optional.of(Class.forName(className, false, loader));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    } catch (LinkageError e) {
      throw new PluginException("names a class that can't be loaded: " + e);
    }
  }

  /**
   * A new instance, unless the class or its binding asks to be a singleton. Its calls are {@link
   * #call guarded}.
   */
  public <T> T guarded(Class<T> contract, Class<?> type) {
    return PluginGuard.around(
        contract, build(injector(), Key.get(type.asSubclass(contract))), this);
  }

  /** The class of a plugin, which may be behind a guard. */
  public static Class<?> classOf(Object plugin) {
    return Proxy.isProxyClass(plugin.getClass())
            && Proxy.getInvocationHandler(plugin) instanceof PluginGuard guard
        ? guard.target().getClass()
        : plugin.getClass();
  }

  /** A new instance, which may ask for the {@code api}. */
  public <T> T build(Class<T> type, ClusterApi api) {
    return build(guice(Module.class, () -> newInjector(() -> api)), Key.get(type));
  }

  private <T> T build(Injector from, Key<T> key) {
    return guice(key.getTypeLiteral().getRawType(), () -> from.getInstance(key));
  }

  /** Calls a plugin's method, and fails with a {@link PluginException} if that throws or hangs. */
  <T> T call(Object plugin, String method, Callable<T> call) {
    boolean brief =
        plugin instanceof Forecaster || plugin instanceof ForecastPolicy || method.equals("close");
    try {
      return threads.run(plugin.getClass(), brief ? BRIEF : SETUP, () -> answer(call));
    } catch (Throwable e) {
      throw failure(plugin, method, e);
    }
  }

  /** As {@link #call}, for a caller that has a thread and a deadline of its own. */
  <T> T callDirectly(Object plugin, String method, Callable<T> call) {
    try {
      return answer(call);
    } catch (Throwable e) {
      throw failure(plugin, method, e);
    }
  }

  private static <T> T answer(Callable<T> call) throws Exception {
    T answer = Objects.requireNonNull(call.call(), "it returned null");
    if (answer instanceof Collection<?> items) {
      items.forEach(item -> Objects.requireNonNull(item, "it returned a null item"));
    }
    return answer;
  }

  private PluginException failure(Object plugin, String method, Throwable e) {
    Throwable cause =
        e instanceof InvocationTargetException wrapped ? wrapped.getTargetException() : e;
    PluginException failure =
        new PluginException(
            "names a plugin whose %s.%s failed: %s"
                .formatted(plugin.getClass().getName(), method, mask(cause.toString())));
    failure.initCause(cause);
    return failure;
  }

  String mask(String text) {
    return Text.plain(new Secrets(secrets).mask(text));
  }

  /** A cluster that no manager has joined, for plugins that are built while a config is read. */
  public static ClusterApi noCluster() {
    return new ClusterApi(new InMemoryCoordinationStore(new SystemClock()));
  }

  @Override
  public void close() {
    threads.close();
    try {
      loader.close();
    } catch (IOException e) {
      // The jars were only read, so nothing is lost.
    }
  }

  private synchronized Injector injector() {
    if (injector == null) {
      injector = guice(Module.class, () -> newInjector(Plugins::noCluster));
    }
    return injector;
  }

  private Injector newInjector(Provider<ClusterApi> api) {
    GUICE_LOG.setLevel(Level.OFF);
    List<Module> modules = new ArrayList<>();
    modules.add(binder -> Multibinder.newSetBinder(binder, Driver.class));
    modules.add(binder -> binder.bind(ClusterApi.class).toProvider(api));
    modules.add(binder -> binder.bind(ProgramRunner.class).toInstance(new HostProgramRunner()));
    ServiceLoader.load(Module.class, loader).forEach(modules::add);
    return Guice.createInjector(modules);
  }

  private <T> T guice(Class<?> plugin, Callable<T> work) {

    try {
      return threads.run(plugin, SETUP, work);
    } catch (ConfigurationException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (ProvisionException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (CreationException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (Throwable e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw new PluginException("names a class that can't be built: " + mask(e + cause));
    }
  }

  private PluginException unbuildable(Collection<Message> errors) {
    String reasons =
        errors.stream()
            .map(error -> error.getMessage().lines().findFirst().orElse(""))
            .collect(joining("; "));
    return new PluginException("names a class that Guice can't build: " + mask(reasons));
  }
}
