package dev.assay.source.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelNumbersTest {
  @ParameterizedTest
  @CsvSource({"-3135, 1891-05-31", "-0.5, -0.5", "-700000, -700000"})
  void aWholeNegativeDateIsADayBefore1900(String stored, String text) {
    assertThat(new ExcelNumbers(false).text(stored, 14, null)).isEqualTo(text);
  }
}
