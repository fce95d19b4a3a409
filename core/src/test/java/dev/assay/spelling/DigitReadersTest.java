package dev.assay.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.PackedType;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.sql.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever value the digits of a cell give, its spelling reads the same from its text. */
class DigitReadersTest {
  private final Random draw = new Random(17);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#",
        "-###",
        "#.##",
        "-#.#",
        "##.###",
        ".##",
        "#,###.##",
        "#.###,#",
        "(#,###.##)",
        "##-",
        "+##",
        " ## ",
        "#'###",
        "##,##,###",
        "###############.##",
        "#.#e#",
        "#####################",
        "#.##############"
      })
  void numbers(String form) {
    List<Spelling> spellings = new ArrayList<>();
    for (char mark : List.of('.', ',')) {
      for (Set<Trait> traits : List.of(EnumSet.noneOf(Trait.class), EnumSet.allOf(Trait.class))) {
        spellings.add(NumberSpelling.whole(mark, traits));
        spellings.add(NumberSpelling.decimal(mark, traits, 4, 2));
        spellings.add(NumberSpelling.decimal(mark, traits, 20, 3));
        spellings.add(NumberSpelling.floating(mark, traits));
      }
    }
    int read = spellings.stream().mapToInt(spelling -> compare(spelling, form)).sum();
    assertThat(read > 0).isEqualTo(!form.contains("e") && form.length() < 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "####-_#-_#",
        "20##-_#-_# _#:##:##",
        "19##-_#-_#T_#:##:##.###",
        "20##-_#-_# _#:##:##.######",
        "20##-_#-_#T_#:##:##Z",
        "20##-_#-_# _#:##:##+_#:##",
        "20##-_#-_# _#:##:## -_###",
        "20##-_#-_# _#:##:##.#-_#",
        "_#/_#/20## #:##",
        "#/_#/20## _#:##:## PM",
        "_#._#.19## _#:## am",
        "_# Feb 20##",
        "March _#, 20## _#:##",
        "20##-_#-_# _#:##:## UTC",
        "_#:##:##",
        "#:## PM"
      })
  void times(String form) {
    TemporalSpelling.Layout layout =
        requireNonNull(TemporalText.parse(form.replaceAll("[#_]", "1"))).layout();
    int read = 0;
    for (DateOrder order : layout.orders()) {
      for (String zone : List.of("Z", "Europe/Berlin")) {
        for (Type type :
            layout.naturalType().equals(Type.TIME)
                ? List.of(Type.TIME)
                : List.of(Type.DATE, Type.DATETIME, Type.TIMESTAMP)) {
          read +=
              compare(new TemporalSpelling(type, List.of(layout), order, ZoneId.of(zone)), form);
        }
      }
    }
    assertThat(read).isPositive();
  }

  /** Tries cells of a form, in which # is any digit and _ a low one, and counts those it read. */
  private int compare(Spelling spelling, String form) {
    int read = 0;
    for (int i = 0; i < 400; i++) {
      String cell =
          form.chars()
              .map(
                  c ->
                      c == '#'
                          ? '0' + draw.nextInt(draw.nextBoolean() ? 10 : 3)
                          : c == '_' ? '0' + draw.nextInt(4) : c)
              .mapToObj(Character::toString)
              .collect(joining());
      byte[] bytes = cell.getBytes(UTF_8);
      long digits = DigitShape.strip(bytes, 0, bytes.length);
      assertThat(new String(DigitShape.fill(bytes.clone(), digits), UTF_8)).isEqualTo(cell);
      long packed = DigitReaders.of(spelling, new DigitShape(bytes)).applyAsLong(digits);
      if (packed != PackedType.NONE) {
        read++;
        assertThat(
                spelling
                    .read(cell)
                    .map(value -> value instanceof Double real ? (Object) (real + 0.0) : value))
            .as("%s by %s", cell, spelling)
            .contains(new PackedType(spelling.type()).unpack(packed));
      }
    }
    return read;
  }
}
