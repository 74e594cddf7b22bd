package dev.queueautoscale.bootstrap.jar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.embedding.Autoscaler;
import jakarta.inject.Inject;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example that embeds the control loop, which is no module of the build. */
class EmbedIT {
  private static final Path EXAMPLE = Path.of("../examples/embed");

  private static String artifactOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }

  @Test
  void itScalesItsThreadsWithNoAdapterAndNoLibraryButTheInjectionAnnotations(@TempDir Path classes)
      throws IOException {
    String classPath =
        Stream.of(
                classes.toString(),
                artifactOf(Autoscaler.class),
                artifactOf(Inject.class),
                artifactOf(Manager.class),
                artifactOf(Profile.class))
            .collect(joining(File.pathSeparator));
    List<String> javac = new ArrayList<>(List.of("-cp", classPath, "-d", classes.toString()));
    try (Stream<Path> files = Files.walk(EXAMPLE.resolve("src"))) {
      files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(javac::add);
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, javac.toArray(String[]::new)))
        .isZero();

    Path out = classes.resolve("out");
    Process process =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                classPath,
                "com.example.embed.Main")
            .redirectErrorStream(true)
            .redirectOutput(out.toFile())
            .start();
    try {
      assertThat(new Run(process, out, out).finished().out())
          .containsPattern("thumbnails: \\d+ waiting, \\d workers, target [2-8]")
          .endsWith("100 jobs done\n");
    } finally {
      process.toHandle().destroyForcibly();
    }
  }

  @Test
  void itDependsOnThisVersion() throws IOException {
    try (JarFile jar = new JarFile(Stage.JAR.toFile())) {
      String version = jar.getManifest().getMainAttributes().getValue("Implementation-Version");
      assertThat(EXAMPLE.resolve("pom.xml"))
          .content()
          .containsIgnoringWhitespaces(
              "<artifactId>embedding</artifactId><version>" + version + "</version>");
    }
  }
}
