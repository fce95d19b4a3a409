package dev.assay.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.sql.runtime.Texts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueKindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      textBlock =
          """
      NUMBER = -12.5|1.234,50|(5.00)|20260105
      DATE = 2026-01-05|5/1/26|16.12.2006|5 January 2026|Jan 5, 2026|05-JAN-26
      DATETIME = 2026-01-05T10:00:00Z|5/1/2026 9:05 PM|5 Jan 2026 10:00|2026-01-05 10:00:00 EST
      TIME = 9:05|09:05:00 am
      PERCENTAGE = 12%|-0,5 %
      CURRENCY = $1,200|(£5.00)|EUR 12|12,50 €
      QUANTITY = 3 kg|12oz.|21°C|5 m²
      TEXT = 12B|12 Elm Street|1.2.10|A100|555-0100
      """)
  void aPatternHasTheKindOfItsValues(ValueKind kind, String values) {
    for (String value : values.split("\\|")) {
      String pattern = Texts.pattern(value);
      assertThat(ValueKind.ofPattern(pattern)).as(value).isEqualTo(kind);
      if (kind != ValueKind.TEXT) {
        assertThat(pattern).as("what the engine picks out").matches(ValueKind.NOT_TEXT);
      }
    }
  }
}
