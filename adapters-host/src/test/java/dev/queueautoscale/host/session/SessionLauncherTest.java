package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.contract.WorkerLauncherContract;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.state.StateFiles;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionLauncherTest extends WorkerLauncherContract {
  private final Clock clock = new SystemClock();
  private final List<SessionLauncher> earlier = new ArrayList<>();
  private StateDirectory state;
  private SessionLauncher launcher;

  @BeforeEach
  void open() throws IOException {
    state = new StateDirectory(directory.resolve("state")).create();
    launcher = new SessionLauncher(state, Sessions.find(), Optional.empty(), clock);
    Files.writeString(directory.resolve("patient"), PATIENT);
  }

  @Override
  protected WorkerLauncher launcher() {
    return launcher;
  }

  @Override
  protected void waitUntil(Callable<Boolean> condition) {
    await().pollInSameThread().pollInterval(ofMillis(20)).until(condition);
  }

  @Override
  protected void closeLaunchers() {
    earlier.forEach(SessionLauncher::close);
    launcher.close();
    // A spawner writes to the directory for as long as it lingers.
    waitUntil(
        () ->
            ProcessHandle.current()
                .children()
                .noneMatch(child -> Proc.commandLine(child.pid()).contains(directory.toString())));
  }

  private List<WorkerProcess> nextManagerAdopts() throws IOException {
    earlier.add(launcher);
    launcher = new SessionLauncher(state, Sessions.find(), Optional.empty(), clock);
    List<WorkerProcess> adopted = launcher.adopt();
    started.addAll(adopted);
    return adopted;
  }

  private WorkerProcess refreshed(WorkerProcess worker) {
    launcher.refresh();
    return worker;
  }

  private WorkerFiles onlyWorkerFiles() throws IOException {
    try (Stream<Path> entries = Files.list(state.resolve("workers"))) {
      return new WorkerFiles(entries.findFirst().orElseThrow());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sh patient; echo after",
        "sh -c 'sh patient; :'; :",
        "sh patient | tee copy",
        "sh patient & exit 0",
        "exec bash -c 'trap : EXIT; sh patient; :'",
        "flock lock sh patient; :",
        "exec timeout 100 sh patient",
        "while :; do sh patient; done",
        "setsid -f sh patient",
        "setsid -w sh patient; :"
      })
  void theWorkerBehindAWrapperIsAskedOnceAndWaitedFor(String wrapper) throws Exception {
    WorkerProcess worker = script(wrapper);
    awaitLine(worker, "ready");
    assertThat(worker.state()).isEqualTo(new WorkerState.Running());
    worker.askToStop();
    awaitSignal();
    assertThat(worker.state()).isInstanceOf(WorkerState.Draining.class);
    finishJob();
    awaitGone(worker);
    assertThat(linesOf(worker)).endsWith("done");
    assertThat(directory.resolve("signals")).hasContent("term");
  }

  @Test
  void aWrapperCleansUpOnlyOnceItsWorkerHasEnded() throws Exception {
    WorkerProcess worker = launch("bash", "-c", "trap 'echo cleaned' EXIT; sh patient; :");
    awaitLine(worker, "ready");
    worker.askToStop();
    awaitSignal();
    finishJob();

    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(0), true));
    assertThat(linesOf(worker)).endsWith("done", "cleaned");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "trap : TERM; perl -e \"$0\" the-program",
        "perl -e \"$0\" the-program & trap \"kill $!\" TERM; wait; wait"
      })
  void aFrameworksWorkerGetsOneSignalWhateverItsScriptDoesWithIt(String script) throws Exception {
    stop = StopPlan.TERM.to("the-program$");
    WorkerProcess worker =
        launch(
            "sh",
            "-c",
            script,
            "$| = 1; $SIG{TERM} = sub { `echo term >>signals` }; print qq(ready\\n); select(undef, undef, undef, 0.05) until -e 'finish'");
    awaitLine(worker, "ready");
    worker.askToStop();
    awaitSignal();
    finishJob();

    awaitGone(worker);
    assertThat(directory.resolve("signals")).hasContent("term");
  }

  @Test
  void aWorkerThatItsScriptStartsAfterSwallowingTheSignalStillGetsOne() throws Exception {
    stop = StopPlan.TERM.to("the-program$");
    WorkerProcess worker =
        launch(
            "sh",
            "-c",
            "trap 'late=1' TERM; echo ready; until [ -n \"$late\" ]; do sleep 0.05; done; perl -e 'sleep 60' the-program");
    awaitLine(worker, "ready");
    worker.askToStop();

    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(143), true));
  }

  @Test
  void aManagerThatHandsOverLeavesNothingSuspendedAndTheNextStopsWhatALoopHasStarted()
      throws Exception {
    stop = StopPlan.TERM.to("the-program$");
    WorkerProcess before =
        launch(
            "sh",
            "-c",
            "while :; do perl -e \"$0\" the-program & trap \"kill $!; echo passed on >>signals; exit\" TERM; wait; done",
            "$| = 1; $SIG{TERM} = sub { `echo term >>signals` }; print qq(ready\\n); open F, '>>started'; print F 1; close F; select(undef, undef, undef, 0.05) until unlink 'finish'");
    awaitLine(before, "ready");
    before.askToStop();
    awaitSignal();
    waitUntil(() -> Proc.stat(before.pid()).orElseThrow().suspended());

    launcher.close();
    finishJob();
    waitUntil(() -> Files.size(directory.resolve("started")) == 2);
    WorkerProcess after = nextManagerAdopts().get(0);
    waitUntil(
        () -> {
          launcher.refresh();
          return Files.readAllLines(directory.resolve("signals")).size() > 1;
        });

    assertThat(directory.resolve("signals")).hasContent("term\nterm");
    assertThat(Proc.stat(after.pid()).orElseThrow().suspended()).isTrue();
  }

  @Test
  void aWorkerThatDiesOfItsSignalShowsThatBehindAWrapperToo() throws Exception {
    WorkerProcess worker = script("sh -c 'echo ready; exec sleep 60'; exit 0");
    awaitLine(worker, "ready");
    waitUntil(() -> refreshed(worker).signs().lacksHandler());
    worker.askToStop();

    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(143), true));
  }

  @Test
  void aDaemonThatHasClosedItsOutputIsFollowedAndAdopted() throws Exception {
    WorkerProcess before = script("setsid -f sh patient >out 2>&1");
    waitUntil(
        () ->
            !refreshed(before).pids().contains(before.pid())
                && Files.exists(directory.resolve("out"))
                && Files.size(directory.resolve("out")) > 0);
    launcher.refresh();

    WorkerProcess after = nextManagerAdopts().get(0);
    assertThat(after.state()).isEqualTo(new WorkerState.Running());
    after.askToStop();
    awaitSignal();
    finishJob();
    awaitGone(after);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWorkerThatASlowScriptLeavesIsFollowedButNotItsFork(boolean lives) throws Exception {
    stop = StopPlan.TERM.to("the-program$");
    WorkerProcess worker =
        launch(
            "sh",
            "-c",
            "perl -e '$| = 1; fork and print qq(ready\\n); sleep 60' the-program & sleep 3; until [ -e finish ]; do sleep 0.05; done; eval $0; wait",
            lives ? "exit 0" : "kill $!");
    awaitLine(worker, "ready");
    launcher.refresh();
    finishJob();
    waitUntil(() -> !refreshed(worker).pids().contains(worker.pid()));

    assertThat(worker.state() instanceof WorkerState.Running).isEqualTo(lives);
  }

  @Test
  void theExitCodeOfAnAdoptedWorkerIsKnown() throws Exception {
    awaitLine(script("echo ready; until [ -e finish ]; do sleep 0.05; done; exit 7"), "ready");
    launcher.close();
    WorkerProcess adopted = nextManagerAdopts().get(0);
    finishJob();

    assertThat(awaitGone(adopted)).isEqualTo(new WorkerState.Gone(OptionalInt.of(7), false));
  }

  @Test
  void aWorkerCostsTheManagerNoThread() throws Exception {
    awaitLine(script(PATIENT), "ready");
    int threads = Thread.activeCount();
    for (int i = 0; i < 20; i++) {
      launch("sleep", "60");
    }
    assertThat(Thread.activeCount()).isLessThanOrEqualTo(threads);
  }

  @Test
  void anyVariableAndArgumentReachesTheWorkerAsItIs() throws Exception {
    String awkward = "it's \"$HOME\" `id` \\\n} ";
    Map<String, String> variables =
        Map.of("PLAIN", awkward, "with.dots", awkward, "UID", awkward, "--", awkward);
    String compare =
        "print join(' ', grep { $ENV{$_} eq $ARGV[0] } sort keys %ENV), ' nice ', getpriority(0, 0) - $ARGV[1], qq(\\n)";
    String ownNice =
        Proc.text(ProcessHandle.current().pid(), "stat")
            .replaceFirst(".*\\) (\\S+ ){16}(\\S+) (?s).*", "$2");
    var command =
        new WorkerCommand(
            List.of("perl", "-e", compare, awkward, ownNice),
            directory,
            variables,
            Optional.empty(),
            1,
            Conduct.PLAIN,
            4);
    WorkerProcess worker = launcher.launch(Workloads.running(command), "");

    awaitGone(worker);
    assertThat(linesOf(worker)).containsExactly("-- PLAIN UID with.dots nice 1");
    assertThat(worker.slot()).hasValue(4);
  }

  /**
   * Like RQ: it drops its job unless the signal finds it busy, and waits for its helper with its
   * pop open.
   */
  private static final String FORKING =
      """
    $| = 1;
    $helper = fork or do { $SIG{TERM} = sub { print "helper ended\\n"; exit }; sleep 60 };
    $SIG{TERM} = sub { $stop = 1; return if $busy; print waitpid($helper, 1) ? "idle\\n" : "lost\\n"; exit };
    print "ready\\n";
    sleep 60 unless @ARGV;
    until ($stop) {
      select(undef, undef, undef, 0.004);
      $busy = 1;
      $horse = fork or do { setpgrp; select(undef, undef, undef, 0.002); exit };
      waitpid $horse, 0;
      $busy = 0 unless $stop;
      print "worked\\n";
    }
    print "busy\\n";
    """;

  @Test
  void aForkingWorkerUnderLoadGetsItsSignalWhileAHorseRuns() throws Exception {
    stop = StopPlan.TERM.minding(new StopPlan.Horses("pool"));
    for (int round = 0; round < 10; round++) {
      WorkerProcess worker = launch("perl", "-e", FORKING, "loaded");
      waitUntil(() -> Collections.frequency(linesOf(worker), "worked") > 5);
      worker.askToStop();
      awaitGone(worker);
      assertThat(linesOf(worker)).contains("busy").doesNotContain("lost", "idle");
    }
  }

  @Test
  void aForkingWorkerAtRestGetsItsSignalOnceItsHelperHasEnded() throws Exception {
    stop = StopPlan.TERM.minding(new StopPlan.Horses("pool"));
    WorkerProcess worker = launch("perl", "-e", FORKING);
    awaitLine(worker, "ready");
    worker.askToStop();

    awaitGone(worker);
    assertThat(linesOf(worker)).containsExactly("ready", "helper ended", "idle");
  }

  /** Not a shell: it handles the signal, and may exit before the job that it forked. */
  private WorkerProcess forkingWorker(String onTerm) throws LaunchException, IOException {
    Files.writeString(
        directory.resolve("job"),
        "trap 'echo term >>child-signals' TERM; echo ready; until [ -e finish ]; do sleep 0.05; done; echo done");

    return launch(
        "perl",
        "-e",
        "$SIG{TERM} = sub { open F, '>>signals'; print F qq(term\\n); close F; "
            + onTerm
            + " }; fork or exec 'sh', 'job'; 1 while wait > 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "exit"})
  void aForkingWorkersChildrenGetNoSignal(String onTerm) throws Exception {
    WorkerProcess worker = forkingWorker(onTerm);
    awaitLine(worker, "ready");
    worker.askToStop();
    awaitSignal();
    for (int tick = 0; tick < 10; tick++) {
      launcher.refresh();
      assertThat(worker.state()).isInstanceOf(WorkerState.Draining.class);
    }
    finishJob();
    awaitGone(worker);
    assertThat(linesOf(worker)).endsWith("done");
    assertThat(directory.resolve("signals")).hasContent("term");
    assertThat(directory.resolve("child-signals")).doesNotExist();
  }

  @Test
  void aWrapperThatForwardsTheSignalAndExitsCostsTheWorkerNoSecondOne() throws Exception {
    WorkerProcess worker = script("sh patient & trap \"kill $!\" TERM; wait");
    awaitLine(worker, "ready");
    waitUntil(() -> Proc.stat(worker.pid()).orElseThrow().catches(15));
    worker.askToStop();
    awaitSignal();
    waitUntil(() -> Signals.stat(worker.pid()).filter(process -> !process.dead()).isEmpty());
    launcher.refresh();
    finishJob();
    awaitGone(worker);
    assertThat(directory.resolve("signals")).hasContent("term");
  }

  @Test
  void aHelperThatOutlivesTheWorkerIsStoppedAndDoesNotPassForIt() throws Exception {
    assertThat(awaitGone(script("sleep 600 & exit 1")))
        .isEqualTo(new WorkerState.Gone(OptionalInt.of(1), false));
  }

  @Test
  void whatACrashedWorkerLeavesIsWaitedForAndCanBeKilled() throws Exception {
    WorkerProcess worker = forkingWorker("");
    awaitLine(worker, "ready");
    launcher.refresh();
    ProcessHandle.of(worker.pid()).orElseThrow().destroyForcibly();
    waitUntil(
        () ->
            refreshed(worker).state() instanceof WorkerState.Draining draining
                && !draining.asked());
    waitUntil(
        () -> {
          worker.kill();
          launcher.refresh();
          return worker.state() instanceof WorkerState.Gone;
        });
    assertThat(directory.resolve("child-signals")).doesNotExist();
  }

  @Test
  void aWorkerHasItsOwnSessionAndIsMeasuredWithItsChildren() throws Exception {
    WorkerProcess worker = script("echo ready; perl -e '$x = q(x) x 50e6; 1 while 1'; :");
    awaitLine(worker, "ready");
    assertThat(Proc.stat(worker.pid()).orElseThrow().session()).isEqualTo(worker.pid());
    waitUntil(
        () ->
            refreshed(worker)
                .usage()
                .filter(used -> used.memoryMb() > 45 && used.cores() > 0.1)
                .isPresent());
  }

  @Test
  void theNextManagerAdoptsAWorkerWithoutRepeatingItsSignalOrItsOutput() throws Exception {
    WorkerProcess before = script(PATIENT);
    awaitLine(before, "ready");
    before.askToStop();
    awaitSignal();

    WorkerProcess after = nextManagerAdopts().get(0);
    assertThat(List.of(after.pid(), after.workload(), after.state()))
        .containsExactly(before.pid(), "jobs", before.state());
    after.askToStop();
    finishJob();
    assertThat(awaitGone(after)).isEqualTo(new WorkerState.Gone(OptionalInt.of(0), true));
    assertThat(linesOf(after)).containsExactly("done");
    assertThat(directory.resolve("signals")).hasContent("term");
    after.forget();
    assertThat(state.resolve("workers")).isEmptyDirectory();
  }

  @Test
  void aWorkerWhosePidWasNeverRecordedIsFoundByItsOutput() throws Exception {
    WorkerProcess before = script(PATIENT);
    awaitLine(before, "ready");
    onlyWorkerFiles()
        .save(WorkerRecord.starting(Workloads.queue("jobs", 0, 1), "", Proc.bootId(), clock.now()));
    assertThat(nextManagerAdopts())
        .extracting(WorkerProcess::pid, WorkerProcess::state)
        .containsExactly(tuple(before.pid(), new WorkerState.Running()));
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 0"})
  void aProcessThatMerelyHasAWorkersPidIsLeftAlone(boolean sameBoot, int ticksOff)
      throws Exception {
    Process stranger = new ProcessBuilder("setsid", "sleep", "60").start();
    try {
      ProcessId id = Proc.stat(stranger.pid()).orElseThrow().id();
      WorkerFiles files = new WorkerFiles(Files.createDirectory(state.resolve("workers/old")));
      files.save(
          WorkerRecord.starting(
                  Workloads.queue("jobs", 0, 1),
                  "",
                  sameBoot ? Proc.bootId() : "earlier",
                  clock.now())
              .ledBy(new ProcessId(id.pid(), id.startTicks() - ticksOff)));

      List<WorkerProcess> adopted = nextManagerAdopts();
      adopted.forEach(WorkerProcess::askToStop);
      adopted.forEach(WorkerProcess::kill);

      assertThat(adopted).allMatch(worker -> worker.state() instanceof WorkerState.Gone);
      assertThat(stranger.waitFor(100, TimeUnit.MILLISECONDS)).isFalse();
    } finally {
      stranger.toHandle().destroyForcibly();
    }
  }

  @Test
  void aRecordInFormatOneIsAdopted() throws Exception {
    WorkerProcess before = script(PATIENT);
    awaitLine(before, "ready");
    String id =
        "{\"pid\":%d,\"start_ticks\":%d}"
            .formatted(before.pid(), Proc.stat(before.pid()).orElseThrow().id().startTicks());
    Files.writeString(
        onlyWorkerFiles().directory().resolve("worker.json"),
        """
        {"format":1,"workload":"emails","boot_id":"%s","started_at":1800000000.5,"shutdown_timeout":90.0,"leader":%s,
         "generation":"","stop":"TERM","mains":[{"id":%s,"wrapper":true}],"draining_since":null,"asked":false,"output_offset":6}
        """
            .formatted(Proc.bootId(), id, id));
    assertThat(nextManagerAdopts())
        .extracting(
            WorkerProcess::workload,
            WorkerProcess::startedAt,
            WorkerProcess::shutdownTimeout,
            WorkerProcess::state)
        .containsExactly(
            tuple(
                "emails",
                Instant.ofEpochMilli(1_800_000_000_500L),
                Optional.of(ofSeconds(90)),
                new WorkerState.Running()));
  }

  /** Like Sidekiq: it has a title, goes quiet on SIGTSTP, and aborts its job on SIGTERM. */
  private static final String TITLED =
      """
    $| = 1; $quiet = ''; $busy = 1;
    $SIG{TSTP} = sub { $quiet = ' stopping' };
    $SIG{TERM} = sub { print $busy ? "aborted\\n" : "clean\\n"; exit };
    while (1) {
      $busy = 0 if -e 'finish';
      $0 = "sidekiq 8.1 app [$busy of 1 busy]$quiet";
      print "state $busy$quiet\\n";
      select(undef, undef, undef, 0.05);
    }
    """;

  @ParameterizedTest
  @ValueSource(strings = {"exec perl -e \"$0\"", "perl -e \"$0\"; true"})
  void aWorkerWithAQuietStepGetsItsStopSignalOnlyOnceIdle(String wrapper) throws Exception {
    stop =
        StopPlan.TERM.after(
            new StopPlan.Quiet(
                Signal.TSTP,
                ".* busy]",
                ".*\\[0 of 1 busy] stopping",
                ofSeconds(30),
                ofSeconds(30)));
    assertStoppedOnlyOnceIdle(launch("sh", "-c", wrapper, TITLED));
  }

  /**
   * Rewrites the only worker's record as release 0.1.0 stored it, and adopts the worker from that.
   */
  private WorkerProcess adoptedWithPlanNamed(String name) throws IOException {
    Path file = onlyWorkerFiles().directory().resolve("worker.json");
    ObjectNode record = (ObjectNode) new ObjectMapper().readTree(file.toFile());
    record.remove("stop_plan");
    Files.writeString(file, record.put("stop", name).toString());
    return nextManagerAdopts().get(0);
  }

  @Test
  void aRecordThatOnlyNamesTheQuietPlanStillWaitsForSidekiqsTitle() throws Exception {
    awaitLine(launch("perl", "-e", TITLED), "state 1");
    assertStoppedOnlyOnceIdle(adoptedWithPlanNamed("QUIET_THEN_TERM"));
  }

  @ParameterizedTest
  @CsvSource({"TERM, false", "TERM_THEN_HELPERS, true", "QUIET_THEN_TERM, false"})
  void aRecordKeepsItsPlansNameForARollback(String name, boolean hasHorses) throws Exception {
    awaitLine(script(PATIENT), "ready");
    adoptedWithPlanNamed(name);
    WorkerFiles files = onlyWorkerFiles();
    WorkerRecord record = files.load().orElseThrow();
    assertThat(record.stopPlan().horses().isPresent()).isEqualTo(hasHorses);
    assertThat(record.stopPlan().signal()).isEqualTo(Signal.TERM);
    files.save(record);
    assertThat(files.directory().resolve("worker.json"))
        .content()
        .contains("\"stop\":\"" + name + "\"", "stop_plan");
  }

  @Test
  void aPlansOwnSignalReachesTheWorkerBehindAWrapperOnce() throws Exception {
    stop = StopPlan.TERM.by(Signal.USR1);
    Files.writeString(directory.resolve("patient"), PATIENT.replace("TERM", "USR1"));
    WorkerProcess worker = script("sh patient; :");
    awaitLine(worker, "ready");
    worker.askToStop();
    awaitSignal();
    finishJob();
    awaitGone(worker);
    assertThat(linesOf(worker)).endsWith("done");
    assertThat(directory.resolve("signals")).hasContent("term");
  }

  private void assertStoppedOnlyOnceIdle(WorkerProcess worker) throws IOException {
    awaitLine(worker, "state 1");
    worker.askToStop();
    waitUntil(() -> Collections.frequency(linesOf(worker), "state 1 stopping") > 5);
    finishJob();
    awaitGone(worker);
    assertThat(linesOf(worker)).contains("clean").doesNotContain("aborted");
  }

  @Test
  void aChildInASessionOfItsOwnIsMeasuredAndKilledWithItsWorker() throws Exception {
    WorkerProcess worker = script("setsid sleep 60 & echo $!; echo ready; wait");
    awaitLine(worker, "ready");
    long child = Long.parseLong(linesOf(worker).get(0));
    waitUntil(() -> Proc.stat(child).orElseThrow().session() == child);
    launcher().refresh();
    assertThat(worker.pids()).contains(child);
    worker.kill();
    waitUntil(() -> Proc.stat(child).filter(process -> !process.dead()).isEmpty());
  }

  @Test
  void aStateDirectoryThatTakesNoWritesStopsNewWorkersButNotTheSupervisionOfOld() throws Exception {
    WorkerProcess worker = script(PATIENT);
    awaitLine(worker, "ready");
    Path workers;
    try (Stream<Path> files = Files.walk(directory)) {
      workers = files.filter(file -> file.endsWith("workers")).findFirst().orElseThrow();
    }
    // Even root can't write below a file.
    StateFiles.deleteTree(workers);
    Files.createFile(workers);

    assertThatThrownBy(() -> script(PATIENT)).isInstanceOf(LaunchException.class);
    worker.askToStop();
    finishJob();
    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(0), true));
  }

  @Test
  void aKilledRqWorkersSchedulerIsStoppedButItsJobIsNot() throws Exception {
    stop = StopPlan.TERM.minding(new StopPlan.Horses("pool"));
    WorkerProcess worker =
        launch(
            "perl",
            "-e",
            """
    $| = 1; $SIG{TERM} = sub { print "term $role\\n"; exit };
    $role = !fork ? 'scheduler' : !fork ? 'job' : 'main';
    setpgrp if $role eq 'job';
    print "ready $role\\n";
    select(undef, undef, undef, 0.05) until -e 'finish';
    print "done $role\\n";
    """);
    Stream.of("main", "scheduler", "job").forEach(role -> awaitLine(worker, "ready " + role));
    launcher().refresh();
    ProcessHandle.of(worker.pid()).orElseThrow().destroyForcibly();
    awaitLine(worker, "term scheduler");
    finishJob();
    awaitGone(worker);
    assertThat(linesOf(worker)).contains("done job");
  }

  @Test
  void aZombieIsDead() throws Exception {
    // The child is never reaped, since its parent has become a program that doesn't wait.
    WorkerProcess worker = script("true & echo $!; echo ready; exec sleep 60");
    awaitLine(worker, "ready");
    long child = Long.parseLong(linesOf(worker).get(0));
    waitUntil(() -> Proc.stat(child).map(ProcessStat::dead).orElse(true));
    launcher().refresh();
    assertThat(worker.pids()).doesNotContain(child);
  }

  @Test
  void aLiveWorkerWhoseRecordIsSpoiltIsStillFoundAndBelongsToNoWorkload() throws Exception {
    WorkerProcess before = script(PATIENT);
    awaitLine(before, "ready");
    Files.writeString(onlyWorkerFiles().directory().resolve("worker.json"), "{\"format\":1,\"work");
    assertThat(nextManagerAdopts())
        .extracting(WorkerProcess::pid, WorkerProcess::workload)
        .containsExactly(tuple(before.pid(), ""));
  }

  @Test
  void aRecordThatIsCutShortUnderItsManagerIsWrittenAgain() throws Exception {
    awaitLine(script(PATIENT), "ready");
    Files.writeString(onlyWorkerFiles().directory().resolve("worker.json"), "{\"format\":1,\"work");
    launcher.refresh();
    assertThat(nextManagerAdopts()).extracting(WorkerProcess::workload).containsExactly("jobs");
  }

  @Test
  void aWorkerWhoseRecordLacksItsMainProcessCanStillBeStopped() throws Exception {
    awaitLine(script(PATIENT), "ready");
    onlyWorkerFiles().save(onlyWorkerFiles().load().orElseThrow().withMains(List.of()));
    WorkerProcess adopted = nextManagerAdopts().get(0);
    assertThat(adopted.state()).isEqualTo(new WorkerState.Running());
    adopted.askToStop();
    awaitSignal();
  }

  @Test
  void aWorkerWhoseDirectoryWasDeletedBetweenTwoManagersIsStillFound() throws Exception {
    WorkerProcess before = script(PATIENT);
    awaitLine(before, "ready");
    StateFiles.deleteTree(state.path());
    assertThat(nextManagerAdopts()).extracting(WorkerProcess::pid).containsExactly(before.pid());
  }

  @Test
  void whatAForgottenWorkerHasDetachedIsNotTakenForAWorker() throws Exception {
    WorkerProcess worker =
        script(
            "setsid sh -c 'echo ready; while [ -e patient ]; do sleep 0.05; done' & until [ -e go ]; do sleep 0.05; done; exit 1");
    awaitLine(worker, "ready");
    Files.createFile(directory.resolve("go"));
    awaitGone(worker);
    worker.forget();
    assertThat(nextManagerAdopts()).isEmpty();
  }

  @Test
  void outputIsStillRelayedOnceTheStateDirectoryHasBeenMoved() throws Exception {
    WorkerProcess worker =
        script("echo ready; until [ -e finish ]; do sleep 0.05; done; echo done; sleep 60");
    awaitLine(worker, "ready");
    Files.move(state.path(), directory.resolve("moved"));
    finishJob();
    awaitLine(worker, "done");
  }
}
