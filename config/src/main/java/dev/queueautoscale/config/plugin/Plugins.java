package dev.queueautoscale.config.plugin;

import static java.util.stream.Collectors.joining;

import com.google.inject.ConfigurationException;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.ProvisionException;
import com.google.inject.spi.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes in the jars of {@code plugins_dir}. Guice builds them, with the bindings of any
 * module that a jar lists in {@code META-INF/services/com.google.inject.Module}.
 */
public final class Plugins {
  private final ClassLoader loader;
  private @Nullable Injector injector;

  private Plugins(ClassLoader loader) {
    this.loader = loader;
  }

  /** Only what is on the class path. */
  public static Plugins none() {
    return new Plugins(Plugins.class.getClassLoader());
  }

  public static Plugins in(Path directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file :
          files
              .filter(each -> each.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
              .sorted()
              .toList()) {
        jars.add(file.toUri().toURL());
      }
    }
    return new Plugins(
        new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader()));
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
  public <T> T build(Class<T> type, Module... more) {
    try {
      return (more.length == 0
              ? injector()
              : Guice.createInjector(Stream.concat(modules(), Stream.of(more)).toList()))
          .getInstance(type);
    } catch (ConfigurationException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (ProvisionException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (CreationException e) {
      throw unbuildable(e.getErrorMessages());
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new PluginException("names a class that can't be built: " + e);
    }
  }

  public void close() {
    try {
      if (loader != Plugins.class.getClassLoader()) {
        ((URLClassLoader) loader).close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Injector injector() {
    if (injector == null) {
      injector = Guice.createInjector(modules().toList());
    }
    return injector;
  }

  private Stream<Module> modules() {
    return ServiceLoader.load(Module.class, loader).stream().map(ServiceLoader.Provider::get);
  }

  private static PluginException unbuildable(Collection<Message> errors) {
    return new PluginException(
        "names a class that Guice can't build: "
            + errors.stream()
                .map(error -> error.getMessage().lines().findFirst().orElse(""))
                .collect(joining("; ")));
  }
}
