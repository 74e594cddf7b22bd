package dev.queueautoscale.config.plugin;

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
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
import java.util.function.Supplier;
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
   * It would show a stack trace for a module that throws. Held, or its level would be forgotten.
   */
  private static final Logger GUICE_LOG = Logger.getLogger("com.google.inject");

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
    return loader.getURLs().length == 0
        ? Set.of()
        : guice(() -> injector().getInstance(new Key<Set<Driver>>() {}));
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

  /** A new instance, unless the class or its binding asks to be a singleton. */
  public <T> T build(Class<T> type) {
    return guice(() -> injector().getInstance(type));
  }

  /** A new instance, which may ask for the {@code api}. */
  public <T> T build(Class<T> type, ClusterApi api) {
    return guice(() -> newInjector(() -> api).getInstance(type));
  }

  /** Calls a plugin's method, and fails with a {@link PluginException} whatever that throws. */
  public <T> T call(Object plugin, String method, Callable<T> call) {
    try {
      return Objects.requireNonNull(call.call(), "it returned null");
    } catch (Throwable e) {
      Throwable cause =
          e instanceof InvocationTargetException wrapped ? wrapped.getTargetException() : e;
      throw new PluginException(
          "names a plugin whose %s.%s failed: %s"
              .formatted(plugin.getClass().getName(), method, mask(cause.toString())));
    }
  }

  String mask(String text) {
    return Text.plain(new Secrets(secrets).mask(text));
  }

  /** A cluster that no manager has joined, for plugins that are built while a config is read. */
  public static ClusterApi noCluster() {
    return new ClusterApi(
        new InMemoryCoordinationStore(
            new SystemClock(), ClusterTiming.DEFAULT, CheckpointStore.inMemory()));
  }

  @Override
  public void close() {
    try {
      loader.close();
    } catch (IOException e) {
      // The jars were only read, so nothing is lost.
    }
  }

  private synchronized Injector injector() {
    if (injector == null) {
      injector = newInjector(Plugins::noCluster);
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

  private <T> T guice(Supplier<T> work) {

    try {
      return work.get();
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
