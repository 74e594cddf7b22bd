package dev.queueautoscale.config.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.config.WorkloadConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SidekiqImportTest {
  private TestApp app;

  @BeforeEach
  void create(@TempDir Path directory) {
    app = new TestApp(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        ":queues: [b, a] | workers 0-10 | -q b -q a",
        ":queues:~  - [b, 3]~  - a | workers 0-10 | -q b,3 -q a,1",
        "---~:concurrency: 25 | default 0-10 | -q default",
        "queues: [a]~production:~  queues: [b] | b 0-10 | -q b",
        "<% require_relative 'settings' %>~:concurrency: <%= Settings.threads %>~:queues: [a] | a 0-10 | -q a",
        ":queues:~  - a~  - <%= Socket.gethostname %> | a 1-10 | ``",
        ":queues: [a]~:capsules: {serial: {queues: [b]}} | a 1-10 | -q a"
      })
  void keepsTheOrderOrWeightsInOnePool(String text, String pool, String options)
      throws IOException {
    app.file("config/sidekiq.yml", text.replace("~", "\n")).file("Gemfile", "gem 'sidekiq'").init();
    assertThat(app.pools())
        .containsExactly(
            (pool + ": bundle exec sidekiq -e production -C config/sidekiq.yml " + options)
                .strip());
  }

  @Test
  void aProcfileLeadsToTheFileAndTheVariablesOfItsEnvironment() throws IOException {
    app.file("Procfile", "jobs: bundle exec sidekiq -C config/jobs.yml")
        .file(
            "config/jobs.yml",
            ":concurrency: 3\n:queues: [a]\nstaging: {':concurrency': 8, ':queues': [a, b]}")
        .file(".env", "RAILS_ENV=staging\nREDIS_URL=redis://127.0.0.1:1/4")
        .init();
    assertThat(app.pools())
        .containsExactly("jobs 0-10: bundle exec sidekiq -C config/jobs.yml -q a -q b");
    WorkloadConfig jobs = app.load().workloads().get(0);
    assertThat(jobs.command().environment())
        .isEqualTo(Map.of("RAILS_ENV", "staging", "REDIS_URL", "redis://127.0.0.1:1/4"));
  }

  @Test
  void findsItsRedisInTheInitializer() throws IOException {
    app.file("config/sidekiq.yml", ":queues: [a]")
        .file(
            "config/initializers/sidekiq.rb",
            "# url: 'redis://old'\nconfig.redis = { url: ENV.fetch('JOBS_URL', 'redis://127.0.0.1:1/7'), namespace: 'shop' }")
        .init();
    assertThat(app.written())
        .contains("url: \"${JOBS_URL:-redis://127.0.0.1:1/7}\"", "prefix: shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sidekiq.yml | :queues:~  - a~ - [b | sidekiq.yml:3: broken YAML",
        "compose.yml | services: {} | has neither :queues: nor :concurrency:"
      })
  void refusesWhatIsNoSidekiqFile(String name, String text, String problem) {
    assertThatThrownBy(() -> app.file(name, text.replace("~", "\n")).init(name))
        .hasMessageContaining(problem);
  }
}
