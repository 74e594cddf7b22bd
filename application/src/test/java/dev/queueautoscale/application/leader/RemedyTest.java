package dev.queueautoscale.application.leader;

import static dev.queueautoscale.application.testing.Workloads.changed;
import static dev.queueautoscale.application.testing.Workloads.queue;
import static dev.queueautoscale.application.testing.Workloads.sharing;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.SpawnSettings;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Brings about the trouble behind each piece of advice, follows the advice, and counts late jobs.
 */
class RemedyTest {
  private static final int SLA = 10;

  private static final Workload JOBS = queue("jobs", 0, 20, SLA);

  /** A queue whose load needs four workers, on a host with room for fifty. */
  private static final class Shop {
    private final TestCluster cluster = TestCluster.of(JOBS);
    private final TestHost host = cluster.host("a", 50);
    private final Traffic jobs = cluster.traffic("jobs", 1).steady(4, 1);

    /** How long the trouble takes to show. What follows is watched for twice as long. */
    private int troubleSeconds = 50;

    Traffic slowly() {
      troubleSeconds = 150;
      return jobs;
    }

    void configure(Workload... workloads) {
      cluster.hosts.forEach(each -> each.workloads = List.of(workloads));
    }

    void limit(double cpuPercent, double memoryPercent, int workers) {
      host.limits = new HostLimits(cpuPercent, memoryPercent, 0, OptionalInt.of(workers));
    }

    void addHost(String... labels) {
      TestHost other = cluster.host("b", 50);
      other.workloads = host.workloads;
      other.labels = List.of(labels);
      other.start();
    }

    void order(UnaryOperator<Controls> change) {
      cluster.store.controls().update((controls, now) -> change.apply(controls));
    }

    /** Each worker takes this much of 4 cores and 4 GB. */
    void weigh(Resources each) {
      host.processes.onLaunch = worker -> worker.usage = Optional.of(each);
      host.probe =
          () ->
              Optional.of(
                  new HostLoad(new Resources(4, 4000), each.times(host.processes.alive().size())));
    }

    List<String> advice() {
      return cluster.summary().workload("jobs").orElseThrow().explanation().remedies();
    }
  }

  /** The advice begins with {@code words}, and each of the fixes is one way to follow it. */
  private record Case(
      Remedy remedy, String words, Consumer<Shop> trouble, List<Consumer<Shop>> fixes) {
    @Override
    public String toString() {
      return words;
    }
  }

  private static Workload scheduled(int max) {
    Schedule always =
        new Schedule(
            EnumSet.allOf(DayOfWeek.class),
            LocalTime.MIDNIGHT,
            LocalTime.MIDNIGHT,
            ZoneOffset.UTC,
            OptionalInt.empty(),
            OptionalInt.of(max));
    return changed(JOBS, settings -> settings.withSchedules(List.of(always)));
  }

  private static Workload sleeping(int seconds) {
    return changed(
        queue("jobs", 1, 1, SLA),
        it -> it.withWorkers(it.workers().withConcurrencyAndSleep(1, ofSeconds(seconds))));
  }

  private static Workload booting(int min, int seconds) {
    return changed(
        queue("jobs", min, 20, SLA),
        it -> it.withSpawn(new SpawnSettings(true, ofSeconds(seconds), 5, 0.2)));
  }

  static List<Case> limits() {
    return List.of(
        new Case(
            Remedy.RAISE_MAX,
            "Raise workers.max from 3, or make jobs shorter.",
            shop -> shop.configure(queue("jobs", 0, 3, SLA)),
            List.of(shop -> shop.configure(JOBS), shop -> shop.jobs.jobSeconds = 0.3)),
        new Case(
            Remedy.RAISE_MAX,
            "Raise the schedule's max from 3",
            shop -> shop.configure(scheduled(3)),
            List.of(shop -> shop.configure(scheduled(20)))),
        new Case(
            Remedy.RESUME,
            "Run resume to give it the 20 workers",
            shop ->
                shop.order(controls -> controls.pinning("jobs", new Pin(1, false, Instant.MAX))),
            List.of(shop -> shop.order(controls -> controls.resuming("jobs")))),
        new Case(
            Remedy.RESUME,
            "Run resume",
            shop -> shop.order(Controls::pausingAll),
            List.of(shop -> shop.order(Controls::resumingAll))),
        new Case(
            Remedy.OUTGROW_DRAINING,
            "Raise workers.max from 20, which counts 20 draining workers",
            shop -> {
              shop.order(controls -> controls.pinning("jobs", new Pin(20, false, Instant.MAX)));
              shop.host.processes.drainTime = ofHours(1);
              shop.slowly();
              shop.host.start();
              shop.cluster.run(30);
              shop.order(Controls::pausingAll);
              shop.cluster.run(2);
              shop.order(Controls::resumingAll);
            },
            List.of(shop -> shop.configure(queue("jobs", 0, 200, SLA)))),
        new Case(
            Remedy.RAISE_CAPS,
            "Raise limits.max_total_workers.",
            shop -> shop.cluster.total(3),
            List.of(shop -> shop.cluster.total(20))),
        new Case(
            Remedy.RAISE_CAPS,
            "Raise limits.shared.db.max_workers.",
            shop -> shop.cluster.share(new SharedLimit("db", List.of("jobs"), 3)),
            List.of(shop -> shop.cluster.share(new SharedLimit("db", List.of("jobs"), 20)))));
  }

  static List<Case> hosts() {
    return List.of(
        new Case(
            Remedy.ADD_ROOM,
            "Add hosts with room for 15 more workers, or raise limits.max_workers.",
            shop -> shop.limit(85, 85, 3),
            List.of(Shop::addHost, shop -> shop.limit(85, 85, 20))),
        new Case(
            Remedy.ADD_ROOM,
            "or raise limits.max_cpu_percent.",
            shop -> {
              shop.weigh(new Resources(0.2, 10));
              shop.limit(15, 85, 50);
            },
            List.of(Shop::addHost, shop -> shop.limit(85, 85, 50))),
        new Case(
            Remedy.ADD_ROOM,
            "or raise limits.max_memory_percent.",
            shop -> {
              shop.weigh(new Resources(0, 200));
              shop.limit(85, 15, 50);
            },
            List.of(Shop::addHost, shop -> shop.limit(85, 85, 50))),
        new Case(
            Remedy.ADD_ROOM,
            "or raise workers.max_per_host.",
            shop -> shop.configure(sharing(JOBS, 0, List.of(), 3)),
            List.of(Shop::addHost, shop -> shop.configure(sharing(JOBS, 0, List.of(), 20)))),
        new Case(
            Remedy.ADD_MEMORY,
            "Add memory or hosts",
            shop -> {
              shop.configure(JOBS, queue("small", 20, 20));
              List<FakeWorker> all = new ArrayList<>();
              shop.host.processes.onLaunch =
                  worker -> {
                    worker.usage =
                        Optional.of(new Resources(0, worker.workload().equals("jobs") ? 1000 : 10));
                    all.add(worker);
                  };
              shop.host.probe =
                  () ->
                      Optional.of(
                          new HostLoad(
                              new Resources(64, 20_000),
                              all.stream()
                                  .filter(FakeWorker::alive)
                                  .flatMap(worker -> worker.usage.stream())
                                  .reduce(Resources.NONE, Resources::plus)));
              shop.limit(85, 20, 50);
            },
            List.of(Shop::addHost, shop -> shop.limit(85, 85, 50))),
        new Case(
            Remedy.RAISE_PRIORITY,
            "Or give it a higher priority than rival,",
            shop -> {
              shop.configure(JOBS, queue("rival", 0, 20, 5));
              shop.cluster.source.flood("rival");
              shop.limit(85, 85, 12);
            },
            List.of(
                shop -> shop.configure(sharing(JOBS, 1, List.of(), 99), queue("rival", 0, 20, 5)))),
        new Case(
            Remedy.LABEL_HOST,
            "QUEUE_AUTOSCALE_LABELS=gpu.",
            shop -> shop.configure(sharing(JOBS, 0, List.of("gpu"), 99)),
            List.of(shop -> shop.addHost("gpu"))),
        new Case(
            Remedy.SAME_CONFIG,
            "Give every host the same config.",
            shop -> {
              shop.host.start();
              shop.addHost();
              shop.host.workloads = List.of(queue("other", 0, 1));
            },
            List.of(shop -> shop.configure(JOBS))));
  }

  static List<Case> workers() {
    return List.of(
        new Case(
            Remedy.MEND_WORKER,
            "Mend the worker",
            shop -> shop.host.processes.onLaunch = worker -> worker.exit(1),
            List.of(shop -> shop.host.processes.onLaunch = worker -> {})),
        new Case(
            Remedy.MEND_JOBS,
            "Mend that before you raise workers.max from 20.",
            shop -> shop.slowly().steady(2, 1).failing = true,
            List.of(shop -> shop.jobs.failing = false)),
        new Case(
            Remedy.END_STUCK_WORKER,
            "Kill those that hang.",
            shop -> shop.jobs.hung = worker -> worker.pid() <= 20,
            List.of(shop -> shop.host.processes.alive().forEach(FakeWorker::kill))),
        new Case(
            Remedy.RELIEVE_SHARED,
            "More workers would not help.",
            shop -> shop.slowly().steady(12, 0.5).knee = 3,
            List.of(shop -> shop.jobs.knee = 20)),
        new Case(
            Remedy.RAISE_MAX_UNLESS_CROWDED,
            "Jobs have got slower as the pool grew.",
            shop -> shop.slowly().knee = 3,
            List.of(shop -> shop.jobs.knee = 20)),
        new Case(
            Remedy.LIFT_JOB_LIMIT,
            "Raise the concurrency or rate limit",
            shop -> {
              shop.jobs.jobLimit = 3;
              shop.jobs.showsJobsInFlight = true;
            },
            List.of(shop -> shop.jobs.jobLimit = 20)),
        new Case(
            Remedy.LOWER_PREFETCH,
            "or raise the queue's own limit.",
            shop -> {
              shop.jobs.jobLimit = 2;
              shop.jobs.showsThrottling = true;
            },
            List.of(shop -> shop.jobs.jobLimit = 20)),
        new Case(
            Remedy.QUICKEN_BOOT,
            "A worker takes 30",
            shop -> {
              shop.configure(booting(0, 30));
              shop.slowly().steady(0.01, 1).bootSeconds = 30;
            },
            List.of(shop -> shop.jobs.bootSeconds = 1, shop -> shop.configure(booting(1, 30)))),
        new Case(
            Remedy.SHORTEN_SLEEP,
            "Idle workers sleep 30 s",
            shop -> {
              shop.configure(sleeping(30));
              shop.jobs.steady(0.2, 0.1).pollSeconds = 30;
            },
            List.of(shop -> shop.jobs.pollSeconds = 3)),
        new Case(
            Remedy.RUN_SCHEDULER,
            "See that its scheduler runs.",
            shop -> shop.jobs.released = false,
            List.of(shop -> shop.jobs.released = true)));
  }

  static List<Case> all() {
    return Stream.of(limits(), hosts(), workers()).flatMap(List::stream).toList();
  }

  @Test
  void everyRemedyHasACase() {
    assertThat(all().stream().map(Case::remedy)).contains(Remedy.values());
  }

  @ParameterizedTest
  @MethodSource("all")
  void itComesFirstAndEachWayOfFollowingItHelps(Case trouble) {
    Shop ignored = troubled(trouble);
    // A priority is only ever the alternative to more room.
    int place = trouble.remedy() == Remedy.RAISE_PRIORITY ? 1 : 0;
    assertThat(ignored.advice().get(place))
        .contains(trouble.words())
        .matches(Pattern.quote(trouble.remedy().with("§", "§", "§", "§")).replace("§", "\\E.*\\Q"));
    // A limit that does not hold the pool gets no advice.
    assertThat(ignored.advice().subList(1, ignored.advice().size()))
        .noneMatch(advice -> advice.contains("make jobs shorter"));
    double late = lateShareAfter(ignored);
    assertThat(late).isGreaterThan(0.3);
    for (Consumer<Shop> fix : trouble.fixes()) {
      Shop mended = troubled(trouble);
      fix.accept(mended);
      mended.cluster.hosts.forEach(TestHost::reload);
      assertThat(lateShareAfter(mended)).isLessThan(late / 3);
    }
  }

  private static Shop troubled(Case trouble) {
    Shop shop = new Shop();
    trouble.trouble().accept(shop);
    shop.host.start();
    shop.cluster.run(shop.troubleSeconds);
    return shop;
  }

  private static double lateShareAfter(Shop shop) {
    double since = (double) shop.cluster.clock.seconds();
    shop.cluster.run(2 * shop.troubleSeconds);
    return shop.jobs.lateShare(since, SLA);
  }
}
