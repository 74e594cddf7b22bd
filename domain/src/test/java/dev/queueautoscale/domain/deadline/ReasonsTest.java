package dev.queueautoscale.domain.deadline;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Feed;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A reader who does the sum in a reason gets its number of workers. */
class ReasonsTest {
  private static final String NUMBER = "([\\d.]+)";
  private static final Pattern STEADY =
      Pattern.compile(
          "# jobs/s of # s each are # at once(?:, with # spare for a slow boot)?(?:, at # a worker)?, so # worker"
              .replace("#", NUMBER));
  private static final Pattern DEADLINE =
      Pattern.compile(
          "picking up # jobs? of [\\d.]+ s(?: and # more to be safe)? within .*, at # a worker, needs #"
              .replace("#", NUMBER));

  private static double group(Matcher match, int group, double otherwise) {
    return match.group(group) == null ? otherwise : Double.parseDouble(match.group(group));
  }

  private static List<String> reasons() {
    List<String> reasons = new ArrayList<>();
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      WorkloadSettings settings = Feed.threaded(Strategy.DEADLINE, 500, 1 + 4 * random.nextInt(2));
      Feed feed =
          new Feed(
              settings.withSpawn(new SpawnSettings(true, ofSeconds(random.nextInt(40)), 5, 0.2)));
      long done = 0;
      for (int second = 0; second < 50; second++) {
        done += random.nextInt(9);
        QueueReading reading =
            Feed.counted(1 + random.nextInt(300), random.nextDouble(40), 8, done, 0);
        feed.see(second, 8, reading).terms().forEach(term -> reasons.add(term.describe()));
      }
    }
    return reasons;
  }

  @Test
  void theSumsComeOut() {
    int steady = 0;
    int deadline = 0;
    for (String reason : reasons()) {
      Matcher load = STEADY.matcher(reason);
      if (load.find()) {
        steady++;
        double slots = group(load, 3, 0) + group(load, 4, 0);
        assertThat(group(load, 1, 0) * group(load, 2, 0))
            .as(reason)
            .isCloseTo(group(load, 3, 0), withinPercentage(6));
        assertThat(group(load, 6, 0) - slots / group(load, 5, 1))
            .as(reason)
            .isBetween(-0.5 - slots / 100, 1 + slots / 100);
      }
      Matcher jobs = DEADLINE.matcher(reason);
      if (jobs.find()) {
        deadline++;
        double workers = (group(jobs, 1, 0) + group(jobs, 2, 0)) / group(jobs, 3, 0);
        assertThat(group(jobs, 4, 0)).as(reason).isBetween(0.99 * workers, 1.01 * workers + 1);
      }
    }
    assertThat(List.of(steady, deadline)).allMatch(count -> count > 500);
  }

  @Test
  void aLoadOfLessThanOneWorkerSaysSo() {
    assertThat(new Term.Steady(0, 1.3, ofMillis(614), 0, 1).describe())
        .isEqualTo("1.3 jobs/s of 0.614 s each are 0.798 at once, too few to keep a worker for");
  }

  @Test
  void jobsThatCannotWaitNameTheBusyWorkersBesideThem() {
    Feed feed = new Feed(Feed.settings(Strategy.DEADLINE, 0, 50));
    Decision decision = feed.see(0, 6, Feed.counted(0, 0, 6, 0, 0), Feed.jobsOf(600));
    for (int second = 1; second < 4; second++) {
      decision = feed.see(second, 6, Feed.counted(2, 25 + second, 6, 0, 0));
    }
    assertThat(decision.terms().get(0).describe())
        .isEqualTo("giving 2 jobs of 600 s a slot each needs 2 beside the 6 busy");
  }
}
