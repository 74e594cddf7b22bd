package dev.queueautoscale.bootstrap.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.Driver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final String ROOT = "dev.queueautoscale.";
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
          .importPackages("dev.queueautoscale");

  private static void mayUseOnly(String module, String... packages) {
    String[] allowed =
        Stream.concat(
                Stream.of(
                    ROOT + module + "..",
                    ROOT + "domain..",
                    "java.lang..",
                    "java.util..",
                    "java.time..",
                    "java.math..",
                    "org.jspecify..",
                    ""),
                Stream.of(packages))
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(ROOT + module + "..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed)
        .check(MAIN);
  }

  @Test
  void theDomainUsesOnlyTheJdkWithoutInputOutputOrThreads() {
    mayUseOnly("domain");
    noClasses()
        .that()
        .resideInAPackage(ROOT + "domain..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.(concurrent\\..*|Timer|Random)|java\\.lang\\.(Thread|System|Runtime|Process.*)")
        .check(MAIN);
  }

  @Test
  void theApplicationUsesOnlyTheDomain() {
    mayUseOnly("application", "jakarta.inject", "java.nio.file", "java.nio.charset");
    noClasses()
        .that()
        .resideInAPackage(ROOT + "application..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.file\\.Files|java\\.lang\\.(System|Process.*)")
        .check(MAIN);
  }

  @Test
  void neitherReadsAClock() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "domain..", ROOT + "application..")
        .should()
        .callMethodWhere(
            DescribedPredicate.describe(
                "it reads the time",
                call ->
                    call.getTargetOwner().getPackageName().equals("java.time")
                        && call.getName().matches("now|system|systemUTC|systemDefault.*")))
        .check(MAIN);
  }

  @ParameterizedTest
  @CsvSource({
    "formats, com.fasterxml.jackson.. org.apache.commons.text.. de.siegmar.fastcsv..",
    "host, com.fasterxml.jackson..",
    "redis, com.fasterxml.jackson.. io.lettuce.. io.netty.util",
    "sql, org.sqlite..",
    "brokers, com.fasterxml.jackson.. com.rabbitmq.client software.amazon.awssdk.. javax.net.ssl",
    "otel, io.opentelemetry.. io.prometheus..",
    "embedding, java..",
    "sim, de.siegmar.fastcsv..",
    "fleet, com.fasterxml.jackson.. org.yaml.. javax.net.ssl",
    "web, io.netty.. com.google.common.io com.fasterxml.jackson.."
  })
  void anAdapterKnowsTheApplicationAndItsOwnLibrariesButNoOtherAdapter(
      String adapter, String libraries) {
    mayUseOnly(
        adapter, (ROOT + "application.. " + ROOT + "formats.. java.. " + libraries).split(" "));
  }

  @Test
  void instrumentsUseTheOpenTelemetryApiAndNotItsSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "otel.sdk")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.opentelemetry.sdk..", "io.opentelemetry.exporter..")
        .check(MAIN);
  }

  @ParameterizedTest
  @CsvSource({
    "keys, '', org.yaml.. org.apache.commons.text..",
    "drivers, keys redis.connection redis.source sql brokers, com.fasterxml.jackson.. io.lettuce.. org.apache.commons.lang3",
    "config, keys drivers fleet host redis sql brokers web.webhook, com.fasterxml.jackson.. com.google.. org.codehaus.plexus.util.cli"
  })
  void keysDriversAndConfigEachBuildOnlyOnWhatIsBelowThem(
      String module, String below, String libraries) {
    String own =
        Stream.of(("application formats " + below).split(" "))
            .map(name -> ROOT + name + "..")
            .collect(joining(" "));
    mayUseOnly(module, (own + " java.. " + libraries).split(" "));
  }

  /** A driver's package is known by the driver in it, so a new one needs no entry here. */
  @Test
  void onlyTheRegistrationDependsOnADriversPackage() {
    List<String> packages =
        MAIN.stream()
            .filter(
                type ->
                    type.isAssignableTo(Driver.class)
                        && !type.getModifiers().contains(JavaModifier.ABSTRACT))
            .map(JavaClass::getPackageName)
            .toList();
    assertThat(packages).hasSizeGreaterThanOrEqualTo(10).doesNotHaveDuplicates();
    for (String driver : packages) {
      noClasses()
          .that()
          .resideOutsideOfPackage(driver)
          .and()
          .doNotBelongToAnyOf(BuiltInDrivers.class)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(driver)
          .check(MAIN);
    }
  }

  @Test
  void whatAFrameworksDriversShareIsUsedByThemAlone() {
    Set<String> frameworks =
        MAIN.stream()
            .map(JavaClass::getPackageName)
            .filter(name -> name.matches(ROOT + "drivers\\.(?!api$|store$)\\w+"))
            .collect(Collectors.toSet());
    assertThat(frameworks).contains(ROOT + "drivers.laravel");
    for (String framework : frameworks) {
      noClasses()
          .that()
          .resideOutsideOfPackage(framework + "..")
          .and()
          .doNotBelongToAnyOf(BuiltInDrivers.class)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(framework + "..")
          .check(MAIN);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "domain",
        "application",
        "adapters-host",
        "adapters-redis",
        "adapters-sql",
        "adapters-brokers",
        "config-keys",
        "config"
      })
  void theseModulesNameNoFrameworkInCodeOrComments(String module) throws IOException {
    // With a capital, since a forecast has a horizon too.
    Pattern framework =
        Pattern.compile(
            "(?i:laravel|artisan|sidekiq|celery|kombu|bullmq|symfony|\\brq\\b)|\\bHorizon\\b");
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readAllLines(file)).as("%s", file).noneMatch(framework.asPredicate());
      }
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.queueautoscale.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void nothingClosesAWorkersStreamsToStopIt() {
    noClasses()
        .should()
        .callMethod(Process.class, "destroy")
        .orShould()
        .callMethod(Process.class, "destroyForcibly")
        .check(MAIN);
  }
}
