package dev.assay.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BaselineTest {
  private static final LocalDate MONDAY = LocalDate.of(2026, 1, 5);

  /** The positions of the values that are flagged. */
  private static List<Integer> flagged(Metric metric, int days, IntToDoubleFunction value) {
    List<Observation> seen =
        IntStream.range(0, days)
            .mapToObj(i -> new Observation(MONDAY.plusDays(i), value.applyAsDouble(i), 0))
            .toList();
    List<Judgement> judged = Baseline.judge(metric, seen, Baseline.REMEMBERED);
    return IntStream.range(0, days).filter(i -> judged.get(i).isFlagged()).boxed().toList();
  }

  private static double wobble(int day) {
    return 1 + (day * 37 % 11 - 5) / 250.0;
  }

  @Test
  void quietWeekendsAreUsualAndAQuietWednesdayIsNot() {
    assertThat(flagged(Metric.ROWS, 60, i -> (i % 7 >= 5 || i == 37 ? 100 : 1000) * wobble(i)))
        .containsExactly(37);
  }

  @Test
  void anOddFirstRunIsNotWhatBecomesUsual() {
    assertThat(flagged(Metric.ROWS, 30, i -> (i == 0 ? 100 : 1000) * wobble(i))).isEmpty();
  }

  @Test
  void aLastingChangeBecomesUsualAndIsThenGuarded() {
    assertThat(flagged(Metric.ROWS, 80, i -> (i < 30 || i == 50 ? 1000 : 2000) * wobble(i)))
        .containsExactly(30, 31, 32, 50);
  }

  @Test
  void recoveryFromALongOutageIsNoAlarm() {
    assertThat(flagged(Metric.MISSING, 50, i -> i >= 20 && i < 25 ? 0.6 : 0.01))
        .containsExactly(20, 21, 22);
  }

  @Test
  void steadyGrowthIsUsual() {
    assertThat(flagged(Metric.ROWS, 120, i -> 1000 * Math.pow(1.01, i) * wobble(i))).isEmpty();
  }

  @Test
  void aGlaringRiseIsFlaggedWhileLearning() {
    assertThat(flagged(Metric.MISSING, 3, i -> List.of(0.0, 0.10, 0.45).get(i))).containsExactly(2);
  }

  @Test
  void fewerFailuresAreNoAlarm() {
    assertThat(flagged(Metric.FAILURES, 20, i -> i < 15 ? 0.3 : 0)).isEmpty();
  }

  @Test
  void noiseRarelyAlarmsAtAnySpread() {
    Random random = new Random(1);
    for (double spread : List.of(0.01, 0.1, 0.3, 0.6)) {
      assertThat(flagged(Metric.ROWS, 500, i -> 5000 * Math.exp(spread * random.nextGaussian())))
          .hasSizeLessThan(25);
    }
  }
}
