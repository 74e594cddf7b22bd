package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SupervisordImportTest {
  private TestApp app;

  @BeforeEach
  void create(@TempDir Path directory) {
    app = new TestApp(directory);
  }

  private String init(String text) throws IOException {
    return app.file("workers.conf", text).init("workers.conf");
  }

  @Test
  void keepsEachWorkerAndListsTheRest() throws IOException {
    String told =
        init(
            """
        [program:mail]
        command=php @APP/artisan queue:work redis --queue=high,mail --tries 3
        process_name=%(program_name)s_%(process_num)02d
        numprocs=6
        stopwaitsecs=600

        [program:nginx]
        command=nginx -g "daemon off;"

        [program:clock]
        command=celery -A shop beat
        """);
    assertThat(app.pools())
        .containsExactly("mail 0-6: php artisan queue:work redis --tries 3 --queue=high,mail");
    assertThat(told)
        .contains(
            "workers.conf:1: mail: not carried over: stopwaitsecs",
            "workers.conf:7: nginx: not imported",
            "workers.conf:10: clock: not imported");
    assertThat(app.written()).contains("nginx: not imported").doesNotContain("shutdown_timeout");
  }

  @Test
  void readsTheFileAsPythonDoes() throws IOException {
    init(
        """
        \uFEFF; shared by all
        [supervisord]
        environment=STAGE=live
        [program:a] ; the only one
          Command: "@APP/my env/bin/rq" worker \\
              -u redis://127.0.0.1:1/2 ; where it is
              # not an argument
              high low
          directory = %(here)s
          environment=
              LIST="a,b",
              SHARE='50%%', NAME=%(program_name)s-%(ENV_STAGE)s,
        """
            .replace("\n", "\r\n"));
    assertThat(app.written())
        .contains(
            "my env/bin/rq\", worker, -u, \"redis://127.0.0.1:1/2\", \"{queue}\"]",
            "queues: [high, low]",
            "LIST: \"a,b\"",
            "SHARE: \"50%\"",
            "NAME: a-live");
  }

  @Test
  void followsIncludes() throws IOException {
    app.file("conf.d/a.conf", "[program:a]\ncommand=rq worker a\ndirectory=%(here)s/..");
    app.file("conf.d/b.conf.off", "[program:b]\ncommand=rq worker b");
    assertThat(init("[include]\nfiles = conf.d/*.conf more/*.ini"))
        .contains("no file here matches more/*.ini");
    assertThat(app.pools()).containsExactly("a 0-1: rq worker a");
  }

  @Test
  void variablesStayVariablesUnlessTheyHoldSeveralWords() throws IOException {
    app.environment.putAll(Map.of("LANES", "fast slow", "COPIES", "3", "LEVEL", "INFO"));
    init(
        "[program:w]\ndirectory=@APP\nnumprocs=%(ENV_COPIES)s\ncommand=./manage.py rq worker --logging_level %(ENV_LEVEL)s %(ENV_LANES)s");
    app.environment.putAll(Map.of("COPIES", "7", "LEVEL", "DEBUG"));
    assertThat(app.pools())
        .containsExactly("w 0-7: manage.py rq worker --logging_level DEBUG fast slow");
  }

  @Test
  void aVariableWithAnEmptyDefaultIsRequired() throws IOException {
    app.environment.put("REDIS_URL", "redis://127.0.0.1:1");
    init("[program:w]\ncommand=php @APP/artisan queue:work");
    assertThat(app.written()).contains("url: ${REDIS_URL}\n", "queues:\n  default:");
  }

  @Test
  void aQueueOfSeveralProgramsGoesToTheNarrowestWithRoomForAll() throws IOException {
    String told =
        init(
            """
        [program:all]
        command=php @APP/artisan queue:work --queue=high,default,low
        numprocs=8
        [program:urgent]
        command=php @APP/artisan queue:work --queue=high --timeout=5
        numprocs=2
        """);
    assertThat(app.pools())
        .containsExactly(
            "high 0-10: php artisan queue:work --timeout=5 --queue=high",
            "all 0-8: php artisan queue:work --queue=default,low");
    assertThat(app.written()).contains("max_total_workers: 10");
    assertThat(told).contains("'high' is left to the command of urgent");
  }

  @Test
  void theSameNameOnTwoConnectionsIsTwoQueues() throws IOException {
    app.file(
        ".env", "DB_CONNECTION=pgsql\nDB_USERNAME=shop\nDB_PASSWORD=hunter2\nDB_DATABASE=jobs");
    String told =
        init(
            """
        [program:a]
        command=php @APP/artisan queue:work redis
        [program:b]
        command=php @APP/artisan queue:work database
        [program:c]
        command=php @APP/artisan queue:work beanstalkd
        """);
    assertThat(told).contains("DB_PASSWORD, for", "c: not imported");
    assertThat(app.written()).doesNotContain("hunter2");
    app.environment.put("DB_PASSWORD", "hunter2");
    assertThat(app.load().connections().values())
        .extracting(ConnectionConfig::location)
        .satisfiesExactly(
            redis -> assertThat(redis).contains("127.0.0.1:6379"),
            sql -> assertThat(sql).contains("127.0.0.1:5432/jobs"));
    assertThat(app.pools()).hasSize(2);
  }

  @Test
  void secretsBecomeVariables() throws IOException {
    String told =
        init(
            """
        [program:a]
        directory=@APP
        command=celery -A shop worker -Q a --api-token hunter3 --db-password=hunter4 --result-backend=redis://:hunter5@127.0.0.1/1
        environment=CELERY_BROKER_URL="redis://:hunter2@127.0.0.1:1/0",SECRET_KEY_BASE="hunter6",SSH_AUTH_SOCK="/run/agent"
        [program:b]
        directory=@APP
        command=bash -c 'source env/bin/activate; export MAIL_PASSWORD=hunter8; celery -A shop worker -Q b'
        environment=CELERY_BROKER_URL="redis://:hunter2@127.0.0.1:1/0",SECRET_KEY_BASE="hunter7"
        """);
    assertThat(told + app.written()).doesNotContain("hunter");
    assertThat(app.written())
        .contains(
            "url: ${CELERY_BROKER_URL}",
            "SECRET_KEY_BASE: ${SECRET_KEY_BASE}",
            "SECRET_KEY_BASE: ${SECRET_KEY_BASE__2}",
            "SSH_AUTH_SOCK: /run/agent");
    for (String name :
        "API_TOKEN DB_PASSWORD QUEUE_PASSWORD MAIL_PASSWORD SECRET_KEY_BASE SECRET_KEY_BASE__2 CELERY_BROKER_URL"
            .split(" ")) {
      assertThat(told).contains("  " + name + ", for");
      app.environment.put(name, name.endsWith("URL") ? "redis://127.0.0.1:1" : "x");
    }
    assertThat(app.pools().get(0))
        .contains("--api-token x --db-password=x --result-backend=redis://:x@127.0.0.1/1");
  }

  @Test
  void keepsTheUserAndOnlyAStopSignalThatLetsAJobFinish() throws IOException {
    String told =
        init(
            """
        [program:a]
        command=celery worker -Q a -n w%(process_num)d@%%h
        user=deploy
        stopsignal=INT
        [program:b]
        command=celery worker -Q b
        stopsignal=QUIT
        """);
    assertThat(app.written())
        .contains("\"w{slot}@%h\"")
        .containsOnlyOnce("user: deploy")
        .containsOnlyOnce("stop_signal")
        .contains("stop_signal: INT");
    assertThat(told).contains("b: its stop signal QUIT is left out");
  }

  @Test
  void aProgramThatIsTurnedOffCountsOnlyIfNoOtherWorks() throws IOException {
    String off = "[program:off]\ncommand=rq worker off\ndirectory=@APP\nautostart=false\n";
    assertThat(init(off)).contains("imported in spite of autostart=false");
    Files.delete(app.configFile());
    init(off + "[program:on]\ncommand=rq worker on\ndirectory=@APP");
    assertThat(app.pools()).containsExactly("on 0-1: rq worker on");
  }

  @Test
  void refusesAValueThatGrowsWithoutBound() {
    String doubling = ",A=%(ENV_A)s%(ENV_A)s".repeat(60);
    assertThatThrownBy(() -> init("[program:a]\ncommand=rq worker\nenvironment=A=x" + doubling))
        .hasMessageContaining("A is longer than 16 KiB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "command=rq worker | :1: has a setting before any section",
        "[program:a]~command=rq worker~hunter2 | :3: is neither [section] nor key=value",
        "[program:a]~user=x | :1: a: has no command",
        "[program:a]~~command=rq worker 'hunter2 | :3: a: has a quote that is never closed",
        "[program:a]~command=rq worker~numprocs=many | :3: a: numprocs must be a whole number",
        "[program:a]~command=rq worker~environment=A=1 B=hunter2 | :3: a: environment must look like",
        "[program:a]~command=rq worker %(queue)s | :2: a: command has a %(name)s",
        "[program:a]~command=rq worker %(ENV_LANES)s | :1: a: needs the variable LANES",
        "[program:a]~command=rq\u00A0worker | :2: has a no-break space",
        "[program:a]~command=celery -b kafka://u:hunter2@127.0.0.1 worker | :1: a: not imported: the URL of its store",
        "[program:a]~command=nginx | found no worker to import"
      })
  void aFileThatCannotBeImportedGetsItsLineAndTheCause(String text, String problem) {
    assertThatThrownBy(() -> init(text.replace("~", "\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
    assertThat(app.configFile()).doesNotExist();
  }
}
