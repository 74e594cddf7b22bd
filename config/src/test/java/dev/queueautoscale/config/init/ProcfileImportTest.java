package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcfileImportTest {
  private TestApp app;

  @BeforeEach
  void create(@TempDir Path directory) {
    app = new TestApp(directory);
  }

  private String init(String line) throws IOException {
    return app.file(
            "Procfile", "# It's what runs\r\n\r\nweb: gunicorn -b :$PORT shop.wsgi\r\nw: " + line)
        .init();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "rq worker a # don't stop ¦ a 0-10: rq worker a",
        "exec env A=b nohup setsid rq worker -v a b >> w.log 2>&1 & ¦ w 0-10: rq worker -v a b",
        "rq worker --log-format '$x; y' -P \"a \\\"b\\\"\" --date-format c\\ d a ¦ a 0-10: rq worker --log-format $x; y -P a \"b\" --date-format c d a",
        "python manage.py rqworker -v 3 a ¦ a 0-10: python manage.py rqworker -v 3 a",
        "rq worker --burst --name one --pid w.pid ¦ default 0-10: rq worker default",
        "rq worker-pool -n 4 a ¦ a 0-10: rq worker-pool -n 4 a",
        "rq worker -c settings ¦ default 1-10: rq worker -c settings",
        "source env/bin/activate && rq worker a ¦ a 0-10: bash -c source env/bin/activate && exec \"$@\" bash rq worker a",
        "./wait-for 1 -- bash -lc \"exec rq worker a\" ¦ a 0-10: wait-for 1 -- bash -lc exec \"$@\" bash rq worker a",
        "tracer run celery -A shop worker -B -c ${THREADS:-4} --queues=a,b ¦ w 0-10: tracer run celery -A shop worker -c 4 -Q a,b",
        "REMAP_SIGTERM=SIGQUIT celery worker -Qa --autoscale=8,2 --purge --pidfile p ¦ a 0-10: celery worker --concurrency=8 -Q a",
        "python -m celery worker --app=shop ¦ celery 1-10: python -m celery worker --app=shop",
        "php artisan queue:listen --queue a --stop-when-empty ¦ a 0-10: php artisan queue:work --max-jobs=1 --queue=a",
        "bundle exec sidekiq -q a -c 3 -qb ¦ w 0-10: bundle exec sidekiq -c 3 -q a -q b",
        "bin/sidekiq -q a,3 -q b ¦ w 0-10: bin/sidekiq -q a,3 -q b,1"
      })
  void makesAWorkerThatCanBeScaled(String line, String pool) throws IOException {
    assertThat(init(line)).contains("Procfile:3: web: not imported");
    assertThat(app.pools()).containsExactly(pool);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "sudo -E -u deploy rq worker ¦ user: deploy",
        "/sbin/runuser -u deploy -- rq worker ¦ user: deploy",
        "su -s /bin/sh deploy -c 'rq worker' ¦ user: deploy",
        "nice -n 5 rq worker ¦ nice: 5",
        "export A=1; B=\"$A 2\" rq worker ¦ B: \"1 2\"",
        "cd jobs && rq worker ¦ /jobs"
      })
  void whatAWrapperDidBecomesAKey(String line, String key) throws IOException {
    app.file("jobs/tasks.txt", "");
    init(line);
    assertThat(app.written()).contains("command: [rq, worker, \"{queue}\"]", key + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rq worker | tee log",
        "celery beat & celery worker",
        "celery worker -c $(nproc)",
        "celery worker -n \"w@`hostname`\"",
        "while true; do rq worker; done",
        "docker exec app php artisan queue:work",
        "sudo -i rq worker",
        "celery multi start worker",
        "php artisan schedule:work"
      })
  void whatCannotBeScaledIsListed(String line) {
    assertThatThrownBy(() -> init(line)).hasMessageContaining("Procfile:4: w: not imported");
  }

  @Test
  void twoProcessesOnOneQueueAreOnePool() throws IOException {
    assertThat(init("celery worker -B -Q a -l $LEVEL\nextra: celery worker -Q a"))
        .contains("run celery beat by itself", "LEVEL, for");
    app.environment.put("LEVEL", "info");
    assertThat(app.pools()).containsExactly("a 0-10: celery worker -l info -Q a");
  }

  @Test
  void aLineWithoutANameGetsItsNumber() {
    assertThatThrownBy(() -> init("rq worker\nrq worker b"))
        .hasMessageContaining("Procfile:5: must be NAME: COMMAND");
  }
}
