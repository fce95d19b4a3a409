package dev.assay.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class MarkedTextTest {
  private static final Mask NAMES =
      (quote, words) -> quote.columns().contains("name") ? Mask.HIDDEN : words;

  @Test
  void marksSurviveBeingPutIntoSentences() {
    Text values =
        Text.list(List.of(Text.quoted("name", "Ada"), Text.quoted("plan", "Pro"), "x", "y"), 2);
    Text sentence = Text.format("In {} rows: {}.", 4, values).in(Tone.BAD);

    assertThat(sentence).hasToString("In 4 rows: 'Ada', 'Pro' and 2 more.");
    assertThat(sentence.masked(NAMES)).hasToString("In 4 rows: '(masked)', 'Pro' and 2 more.");
  }

  @Test
  void aPartIsNeverATemplate() {
    assertThat(Text.format("{} and {}", "{}", "b")).hasToString("{} and b");
    assertThatThrownBy(() -> Text.format("{} and {}", "a")).hasMessageContaining("Too few");
    assertThatThrownBy(() -> Text.format("{}", "a", "b")).hasMessageContaining("Too many");
  }

  @Test
  void everyKindOfBlockIsMasked() {
    Text ada = Text.cell("name", "Ada");
    Document document =
        Document.builder()
            .title(ada)
            .paragraph(Tone.MUTED, ada)
            .item(ada)
            .fact("Who", ada)
            .table(TableColumn.text("name"))
            .row(ada)
            .code("sql", ada)
            .build();

    assertThat(document.toString().split("Ada", -1)).hasSize(7);
    assertThat(document.masked(NAMES).toString()).doesNotContain("Ada");
  }
}
