package dev.queueautoscale.config;

import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the keys that say where a workload may run, and who goes first when room is short. */
final class SharingReader {
  static final String LABEL_FORM = "1 to 64 letters, digits, '.', '-' and '_'";

  private static final Pattern LABEL = Pattern.compile("[\\w.-]{1,64}");
  private static final Key<Integer> PRIORITY =
      Key.integer(SharingSettings.PRIORITY, "The higher goes first when room is short.");
  private static final Key<List<String>> REQUIRES =
      Key.parsed(
              "requires",
              "The labels that a host must have to run it.",
              "a label of " + LABEL_FORM,
              SharingReader::label)
          .list("[gpu]");
  private static final Key<Integer> MAX_PER_HOST =
      Key.integer(SharingSettings.MAX_PER_HOST, "The most on one host, draining or not.");

  private static final Key<Section> SHARED =
      Key.named("shared", "Ceilings on the workers of several queues together, by name.");
  private static final Key<List<String>> QUEUES =
      Key.text("queues", "Its queues, groups and patterns.")
          .list("[emails, \"tenant-*\"]")
          .required("[emails, \"tenant-*\"]");
  private static final Key<Integer> MAX_WORKERS =
      Key.integer(HostLimits.MAX_WORKERS, "The most in the cluster, draining or not.")
          .required("12");

  private SharingReader() {}

  static SharingSettings read(Section in, SharingSettings base) {
    Optional<List<String>> inherited = Optional.of(base.requires()).filter(it -> !it.isEmpty());
    return new SharingSettings(
        in.get(PRIORITY, base.priority()),
        in.find(REQUIRES, inherited).orElse(List.of()),
        in.block(SettingsReader.WORKERS).find(MAX_PER_HOST, base.maxPerHost()));
  }

  /** From a list separated by commas. Empty if any is not a label. */
  static Optional<List<String>> labels(String text) {
    List<Optional<String>> labels =
        Stream.of(text.split(",", -1))
            .filter(part -> !part.isBlank())
            .map(part -> label(part.strip()))
            .toList();
    return labels.contains(Optional.<String>empty())
        ? Optional.empty()
        : Optional.of(labels.stream().flatMap(Optional::stream).distinct().sorted().toList());
  }

  private static Optional<String> label(String text) {
    return Optional.of(text.toLowerCase(Locale.ROOT)).filter(LABEL.asMatchPredicate());
  }

  /** A misspelt queue would leave a database unprotected, so each must be {@code known}. */
  static List<SharedLimit> sharedLimits(Section limits, Predicate<String> known) {
    List<SharedLimit> shared = new ArrayList<>();
    for (Map.Entry<String, Section> each : limits.block(SHARED).namedBlocks().entrySet()) {
      Section in = each.getValue();
      List<String> queues = in.find(QUEUES).orElse(List.of());
      if (in.value(QUEUES).isEmptyList()) {
        in.problem(QUEUES, "is empty; name the queues that share this limit, or remove it");
      }
      for (String queue : queues) {
        if (!known.test(queue)) {
          in.problem(
              QUEUES,
              "names '%s', which this config does not scale; mend the name, or add it under queues"
                  .formatted(queue));
        }
      }
      in.find(MAX_WORKERS)
          .ifPresent(most -> shared.add(new SharedLimit(each.getKey(), queues, most)));
    }
    return shared;
  }

  static List<Setting> settingsOf(ClusterConfig cluster) {
    List<Setting> settings = new ArrayList<>();
    for (SharedLimit limit : cluster.settings().shared()) {
      String block = "limits.shared." + limit.name();
      settings.add(new Setting(block, QUEUES, Optional.of(limit.queues())));
      settings.add(new Setting(block, MAX_WORKERS, Optional.of(limit.maxWorkers())));
    }
    if (!cluster.labels().isEmpty()) {
      settings.add(
          new Setting("", Key.text("labels", "This host's."), Optional.of(cluster.labels())));
    }
    return settings;
  }

  /** Whether a name or pattern in a shared limit can mean any of the catalog's workloads. */
  static boolean scales(Catalog catalog, String queue) {
    SharedLimit limit = new SharedLimit("", List.of(queue), 0);
    return catalog.configured().stream().anyMatch(limit::covers)
        || catalog.templates().stream().anyMatch(template -> mayFind(template, queue));
  }

  /** Whether two patterns overlap is left open. */
  private static boolean mayFind(Catalog.Template template, String queue) {
    return Glob.isPattern(queue)
        || Glob.matches(template.pattern(), queue)
        || Glob.matches(template.namePrefix() + template.pattern(), queue);
  }
}
