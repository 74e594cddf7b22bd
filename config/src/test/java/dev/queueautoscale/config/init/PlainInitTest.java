package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code init} without {@code --from}, and with no store to look at. */
class PlainInitTest {
  @TempDir private Path directory;

  @Test
  void aLaravelAppNeedsNoJobInItsStore() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file("artisan", "")
            .file(
                ".env",
                "QUEUE_CONNECTION=redis\nREDIS_PORT=1\nREDIS_USERNAME=shop\nREDIS_PASSWORD=null");
    assertThat(app.init()).contains("name their database in failed_jobs");
    assertThat(app.pools())
        .containsExactly(
            "default 0-10: php artisan queue:work --sleep=1 --queue=default",
            "* 0-10: php artisan queue:work --sleep=1 --queue=*");
    assertThat(app.written())
        .contains("redis://${REDIS_USERNAME:-shop}:@${REDIS_HOST:-127.0.0.1}:${REDIS_PORT:-1}/")
        .doesNotContain("password");
  }

  @Test
  void aCeleryAppsModuleBrokerAndQueueComeFromItsSource() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file("shop/celery.py", "from celery import Celery\napp = Celery('shop')")
            .file("shop/settings/dev.py", "CELERY_BROKER_URL = 'redis://127.0.0.1:2'")
            .file(
                "shop/settings/base.py",
                "CELERY_BROKER_URL = env(\n  'BROKER', default='redis://127.0.0.1:1')\nCELERY_TASK_DEFAULT_QUEUE = 'jobs'\nOPTIONS = {'global_keyprefix': 'shop_'}")
            .file("venv/other/celery.py", "app = Celery('other')");
    app.init();
    assertThat(app.pools().get(0)).startsWith("jobs 0-10: celery -A shop worker");
    assertThat(app.written()).contains("${BROKER:-redis://127.0.0.1:1}", "prefix: shop_");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "list(range(3))   | priority_steps: [0, 1, 2]",
        "range(1, 3)      | priority_steps: [1, 2]",
        "[~ 0,~ 5,~]      | priority_steps: [0, 5]",
        "[x for x in ALL] | priority_steps takes code to read"
      })
  void aCeleryAppsSettingsSayWhereItsTasksLieAndHowTheyRun(String steps, String written)
      throws IOException {
    TestApp app =
        new TestApp(directory)
            .file("Procfile", "a: celery -A shop worker -Q a\nb: celery -A shop worker -Q b -c2")
            .file(
                "shop/settings.py",
                """
                # CELERY_WORKER_CONCURRENCY = 3
                CELERY_WORKER_CONCURRENCY = 8
                CELERY_TASK_ACKS_LATE = True
                CELERY_BROKER_TRANSPORT_OPTIONS = {"sep": ":", 'priority_steps': %s}
                """
                    .formatted(steps.replace('~', '\n')));
    app.init();
    assertThat(app.written()).contains(written, "priority_separator: \":\"", "acks_late: true");
    assertThat(app.pools().get(0)).contains("--concurrency=8");
    assertThat(app.pools().get(1)).doesNotContain("--concurrency");
  }

  @Test
  void takesTheFirstFileThatFitsThisHostAndNamesTheOthers() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file(
                "container/supervisord.conf",
                "[program:a]\ncommand=rq worker a\ndirectory=@APP/elsewhere")
            .file("deploy/workers-dev.conf", "[program:d]\ncommand=rq worker d")
            .file("deploy/workers.conf", "[program:b]\ncommand=rq worker b")
            .file("Procfile", "c: rq worker c");
    app.url = Optional.of("redis://127.0.0.1:1/3");
    assertThat(app.init())
        .contains("supervisord.conf: not imported: its workers run in", "Procfile: not read");
    assertThat(app.pools()).containsExactly("b 0-1: rq worker b");
    assertThat(app.written())
        .contains("url: \"redis://127.0.0.1:1/3\"", "RQ_REDIS_URL: \"redis://127.0.0.1:1/3\"");
  }

  @Test
  void aFileThatCannotBeReadStopsItOnlyIfNoOtherHasWorkers() throws IOException {
    TestApp app =
        new TestApp(directory)
            .file("artisan", "")
            .file("deploy/workers.conf", "[program:a]\n{% if a %}");
    assertThatThrownBy(app::init).hasMessageContaining("workers.conf:2: is neither");
    assertThat(app.file("Procfile", "b: rq worker b").init())
        .contains("workers.conf:2: is neither");
    assertThat(app.pools()).containsExactly("b 0-10: rq worker b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"current", "releases/1"})
  void aReleaseIsNamedAfterItsAppAndReachedThroughItsLink(String from) throws IOException {
    Path shop = directory.resolve("shop");
    new TestApp(shop).file("releases/1/Procfile", "w: rq worker");
    Files.createSymbolicLink(shop.resolve("current"), Path.of("releases/1"));
    TestApp app = new TestApp(shop.resolve(from));
    assertThat(app.init()).contains("in this release only");
    assertThat(app.load().home().app()).isEqualTo("shop");
    assertThat(app.written()).contains("directory: " + shop.resolve("current") + "\n");
  }

  @Test
  void saysWhatToDoWhereThereIsNoApp() {
    assertThatThrownBy(new TestApp(directory)::init)
        .hasMessageContaining("--from FILE or --url URL");
  }
}
