package dev.queueautoscale.benchmarks.tuning;

import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.tuning.Constant;
import dev.queueautoscale.domain.tuning.Tuning;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;

/**
 * Halves and doubles each constant of sizing, and prints what that does to late jobs, cost and
 * starts. The arguments are trace files to play beside the generated loads, and names of constants,
 * if not all are wanted.
 */
public final class ConstantEffects {
  private record Run(Load load, View view) {
    String name() {
      return load.name() + "/" + view.name().toLowerCase(Locale.ROOT);
    }
  }

  private final List<Run> runs = new ArrayList<>();
  private final List<Score> standard;

  private ConstantEffects(List<Load> loads) {
    for (Load load : loads) {
      for (View view : View.values()) {
        runs.add(new Run(load, view));
      }
    }
    standard = play(Tuning.STANDARD);
  }

  public static void main(String[] arguments) {
    List<Load> loads = new ArrayList<>(Loads.generated());
    List<Constant> chosen = new ArrayList<>();
    try {
      for (String argument : arguments) {
        Arrays.stream(Constant.values())
            .filter(constant -> constant.name().equals(argument))
            .findFirst()
            .ifPresentOrElse(chosen::add, () -> loads.addAll(Loads.of(Path.of(argument))));
      }
    } catch (BadInputException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
    ConstantEffects effects = new ConstantEffects(loads);
    effects.printStandard();
    System.out.printf(
        "%nThe mean change, then the largest and where: points of late jobs, percent of cost and of starts.%n");
    for (Constant constant : chosen.isEmpty() ? List.of(Constant.values()) : chosen) {
      effects.printEffect(constant, constant.standard() / 2);
      effects.printEffect(constant, constant.standard() * 2);
    }
  }

  private List<Score> play(Tuning tuning) {
    return runs.parallelStream().map(run -> run.load().play(run.view(), tuning)).toList();
  }

  private void printStandard() {
    for (int i = 0; i < runs.size(); i++) {
      Score score = standard.get(i);
      System.out.printf(
          Locale.ROOT,
          "%-50s %6.2f%% late, cost %5.2f, %4.0f starts/h%n",
          runs.get(i).name(),
          score.latePercent(),
          score.cost(),
          score.startsPerHour());
    }
  }

  private void printEffect(Constant constant, double value) {
    List<Score> scores = play(Tuning.STANDARD.with(constant, value));
    System.out.printf(
        Locale.ROOT,
        "%-24s %7s | late %s | cost %s | starts %s%n",
        constant,
        Figures.significant(value),
        change(scores, (was, is) -> is.latePercent() - was.latePercent()),
        change(scores, (was, is) -> 100 * (is.cost() / was.cost() - 1)),
        change(scores, (was, is) -> 100 * (is.startsPerHour() / was.startsPerHour() - 1)));
  }

  private String change(List<Score> scores, ToDoubleBiFunction<Score, Score> measure) {
    double sum = 0;
    double largest = 0;
    String where = "";
    for (int i = 0; i < runs.size(); i++) {
      double change = measure.applyAsDouble(standard.get(i), scores.get(i));
      sum += change;
      if (Math.abs(change) > Math.abs(largest)) {
        largest = change;
        where = runs.get(i).name();
      }
    }
    return String.format(Locale.ROOT, "%+6.2f %+6.1f %-26s", sum / runs.size(), largest, where);
  }
}
