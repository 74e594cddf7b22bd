package dev.queueautoscale.drivers.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SidekiqAppTest {
  @TempDir private Path directory;

  private SidekiqApp app(String command, String file, String text) throws IOException {
    Files.createDirectories(directory.resolve("config"));
    Files.writeString(directory.resolve(file), text.replace("~", "\r\n"));
    return new SidekiqApp(
        new WorkerApp(Flags.of(List.of(command)), directory, Map.of("THREADS", "7")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "sidekiq; config/sidekiq.yml; :concurrency: 12; 12",
        "sidekiq -c 3; config/sidekiq.yml; :concurrency: 12; 3",
        "sidekiq -C other.yml; other.yml; concurrency: 4; 4",
        "sidekiq -e production; config/sidekiq.yml; :concurrency: 2~production:~  :concurrency: 20; 20",
        "env RAILS_ENV=staging sidekiq; config/sidekiq.yml; a: &a {concurrency: 9}~staging: {<<: *a}; 9",
        "sidekiq; config/sidekiq.yml; :concurrency: <%= ENV.fetch(\"THREADS\") { 5 } %>; 7",
        "sidekiq; config/sidekiq.yml.erb; :concurrency: <%= (ENV['NONE'] || 6).to_i %>; 6",
        "sidekiq; config/sidekiq.yml; :concurrency: <%= Etc.nprocessors * 2 %>;",
        "env RAILS_MAX_THREADS=8 sidekiq; config/sidekiq.yml; :queues: [a]; 8",
        "sidekiq; Gemfile.lock; GEM~    sidekiq (6.5.1); 10",
        "bin/sidekiq; Gemfile.lock; GEM~    sidekiq (7.3.0); 5",
        "sidekiq; config/sidekiq.yml; :queues: [;",
        "./wrapper; Gemfile.lock; GEM;"
      })
  void findsTheThreadsWhereSidekiqDoes(String command, String file, String text, Integer threads)
      throws IOException {
    assertThat(app(command, file, text).concurrency()).isEqualTo(Optional.ofNullable(threads));
  }

  @ParameterizedTest
  @CsvSource({
    "bundle exec sidekiq, config/application.rb, [default]",
    "sidekiq -q a, config/application.rb, [a]",
    "sidekiq -C elsewhere.yml, config/application.rb, []",
    "sidekiq $OPTIONS, config/application.rb, []",
    "cd other && sidekiq, config/application.rb, []",
    "sidekiq, app.rb, []"
  })
  void aRailsAppThatNamesNoQueueServesTheDefaultOne(String command, String file, String queues)
      throws IOException {
    assertThat(app(command, file, "").queues()).hasToString(queues);
  }

  @Test
  void readsQueuesWithTheirWeightsAndCapsules() throws IOException {
    String text =
        ":queues:~  - [critical, 3]~  - default~  - low,1~  - <%= Socket.gethostname %>~:capsules:~  :serial: {concurrency: 1, queues: [ledger]}";
    SidekiqFile file = app("sidekiq", "config/sidekiq.yml", text).config();
    assertThat(file.main().queues())
        .extracting(queue -> queue.name() + queue.weight())
        .containsExactly("critical3", "default0", "low1");
    assertThat(file.capsules().get("serial").concurrency()).contains(1);
    assertThat(file.rubyLines()).containsExactly(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "Gemfile.lock; GEM~    sidekiq-cron (2.0.1); sidekiq-cron",
        "Gemfile; gem 'sidekiq-scheduler'; sidekiq-scheduler",
        "config/sidekiq.yml; :scheduler: {schedule: {}}; sidekiq-scheduler",
        "Gemfile; gem 'sidekiq'~# gem 'sidekiq-cron';"
      })
  void findsAGemThatSchedulesFromInsideTheWorker(String file, String text, String gem)
      throws IOException {
    assertThat(app("sidekiq", file, text).scheduler()).isEqualTo(Optional.ofNullable(gem));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "sidekiq; config/sidekiq.yml; :queues: [a, b]; a b",
        "sidekiq -q c,2; config/sidekiq.yml; :queues: [a]~:capsules: {one: {queues: [d]}}; c d",
        "./wrapper; config/sidekiq.yml; :queues: [a]; ``",
        "sidekiq; config/sidekiq.yml; :queues: [a, <%= Queues.all %>]; ``"
      })
  void knowsTheQueuesThatItServesUnlessSomethingMayAddMore(
      String command, String file, String text, String queues) throws IOException {
    assertThat(String.join(" ", app(command, file, text).queues())).isEqualTo(queues);
  }
}
