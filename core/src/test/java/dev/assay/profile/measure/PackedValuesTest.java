package dev.assay.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.PackedType;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackedValuesTest {
  @Test
  void sortsCountsAndAddsAsObjectsDo() {
    Random draw = new Random(3);
    for (int round = 0; round < 300; round++) {
      int bits = draw.nextInt(64);
      int zeros = draw.nextInt(8);
      long[] rows =
          draw.longs(draw.nextInt(400))
              .map(value -> value % 11 == 0 ? PackedType.NONE : value >> bits << zeros)
              .toArray();
      TreeMap<Long, Long> counts = new TreeMap<>();
      Arrays.stream(rows).forEach(value -> counts.merge(value, 1L, Long::sum));
      counts.remove(PackedType.NONE);
      SortedValues sorted = new PackedValues(new PackedType(Type.INT64), rows);
      assertThat(
              IntStream.range(0, sorted.size())
                  .mapToObj(i -> Map.entry((Long) sorted.value(i), sorted.rowsAt(i))))
          .containsExactlyElementsOf(counts.entrySet());
      assertThat(sorted.total())
          .isEqualTo(
              Arrays.stream(rows)
                  .filter(value -> value != PackedType.NONE)
                  .mapToObj(BigDecimal::valueOf)
                  .reduce(BigDecimal.ZERO, BigDecimal::add));
    }
  }

  @Test
  void floatsKeepTheirOrder() {
    List<Double> rising = List.of(-Double.MAX_VALUE, -2.5, -1e-300, 0.0, 1e-300, 2.5, 1e300);
    assertThat(rising.stream().map(PackedType::packFloat).toList()).isSorted();
    assertThat(rising.stream().map(PackedType::packFloat).map(PackedType::unpackFloat))
        .isEqualTo(rising);
  }
}
