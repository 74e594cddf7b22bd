package dev.queueautoscale.bootstrap.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    "formats, com.fasterxml.jackson.. org.apache.commons.text..",
    "host, com.fasterxml.jackson..",
    "redis, com.fasterxml.jackson.. io.lettuce.. io.netty.util",
    "sql, org.sqlite..",
    "otel, io.opentelemetry.. io.prometheus..",
    "embedding, java..",
    "sim,  com.univocity.. org.apache.commons..",
    "web, com.sun.net.httpserver com.fasterxml.jackson.."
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
