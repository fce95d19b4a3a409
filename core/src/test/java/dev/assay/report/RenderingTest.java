package dev.assay.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RenderingTest {
  @Test
  void alignsWideAndCombiningCharacters() {
    Document document =
        Document.builder()
            .table(TableColumn.text("city"), TableColumn.number("rows"))
            .row("東京都", 7)
            .row("Orle\u0301ans", 1200)
            .build();
    assertThat(new TextRenderer(40, false).render(document).lines())
        .containsExactly(
            "  city     rows", "  ───────  ────", "  東京都      7", "  Orle\u0301ans  1200");
  }

  @Property(seed = "7", tries = 150)
  void anyTextFitsTheWidthAndCannotControlTheTerminal(
      @ForAll @Size(4) List<@StringLength(max = 60) String> cells,
      @ForAll @IntRange(min = 30, max = 120) int width) {
    Document document =
        Document.builder()
            .title(cells.get(0))
            .item(Tone.BAD, cells.get(1))
            .fact(cells.get(2), cells.get(3))
            .table(cells.stream().map(TableColumn::text).toList())
            .row(cells)
            .build();
    assertThat(new TextRenderer(width, false).render(document).split("\n", -1))
        .allMatch(line -> Glyphs.width(line) <= width)
        .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
  }

  @Test
  void dropsOptionalColumnsButNeverCutsANumber() {
    Document document =
        Document.builder()
            .table(
                TableColumn.cut("name"),
                TableColumn.number("sum"),
                TableColumn.whole("extra").optional(1))
            .row("a rather long name of a thing", "1,234,567.89", "not needed")
            .build();
    assertThat(new TextRenderer(32, false).render(document))
        .contains("a rather long n…  1,234,567.89")
        .doesNotContain("extra");
  }

  @Test
  void markdownKeepsTextAsText() {
    Document document =
        Document.builder()
            .paragraph("# <b>[x](y)")
            .table(TableColumn.text("user_id"), TableColumn.number("n"))
            .row("a|b\n*c*", 1)
            .build();
    assertThat(new MarkdownRenderer().render(document).lines())
        .containsExactly(
            "\\# \\<b\\>\\[x\\](y)",
            "",
            "| user_id | n |",
            "| --- | --: |",
            "| a\\|b\\\\n\\*c\\* | 1 |");
  }

  @Test
  void jsonWritesCountsAsNumbersAndMoneyAsText() {
    Json json =
        Json.object()
            .put("rows", 2L)
            .put("sum", new BigDecimal("1.50"))
            .put("list", List.of("\"\u009b", true));
    assertThat(json).hasToString("{\"rows\":2,\"sum\":\"1.50\",\"list\":[\"\\\"\\u009b\",true]}");
    assertThat(Json.parse(json.pretty())).isEqualTo(json);
    assertThatThrownBy(() -> Json.parse("{")).isInstanceOf(AssayException.class);
  }

  @Test
  void figuresNeverRoundToNoneOrAll() {
    assertThat(
            List.of(
                Figures.percent(1, 100_000),
                Figures.percent(99_999, 100_000),
                Figures.percent(21, 600)))
        .containsExactly("<0.1%", ">99.9%", "3.5%");
    assertThat(Figures.money(new BigDecimal("-136829"))).isEqualTo("-136,829.00");
    assertThat(Figures.money(new BigDecimal("0.12500"))).isEqualTo("0.125");
    assertThat(Figures.count(1200, "exact copy")).isEqualTo("1,200 exact copies");
    assertThat(Figures.duration(Duration.ofSeconds(200))).isEqualTo("3 min 20 s");
  }
}
