package dev.assay.source.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelNumbersTest {
  @ParameterizedTest
  @CsvSource({
    "yyyy-mm-dd HH:mm:ss UTC, 2001-10-06",
    "dd/mm/yyyy hh:mm GMT, 2001-10-06",
    "yyyy-mm-ddThh:mm:ssZ, 2001-10-06",
    "m/d/yy h:mm A/P, 2001-10-06",
    "yyyy/m/d(aaa), 2001-10-06",
    "[$-411]ge.m.d, 2001-10-06",
    "d/m/bbbb, 2001-10-06",
    "General, 37170",
    "0.00E+00, 37170",
    "[Red]0 UTC, 37170",
    "0 gms, 37170"
  })
  void aDateMayShowAZoneAWeekdayOrAnEra(String format, String text) {
    assertThat(new ExcelNumbers(false).text("37170", 164, format)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"-3135, 1891-05-31", "-0.5, -0.5", "-700000, -700000"})
  void aWholeNegativeDateIsADayBefore1900(String stored, String text) {
    assertThat(new ExcelNumbers(false).text(stored, 14, null)).isEqualTo(text);
  }
}
