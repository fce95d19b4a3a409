package dev.assay.report;

import java.util.List;

/** One part of a {@link Document}. */
public sealed interface Block {
  /** The same block, with what a mask lets through of the data that it quotes. */
  Block masked(Mask mask);

  /** Level 1 is the document's title. */
  record Heading(int level, Text text) implements Block {
    @Override
    public Block masked(Mask mask) {
      return new Heading(level, text.masked(mask));
    }
  }

  record Paragraph(Text text) implements Block {
    @Override
    public Block masked(Mask mask) {
      return new Paragraph(text.masked(mask));
    }
  }

  /** A list. An item's tone chooses its mark, and a line break in its text starts a new line. */
  record Items(List<Item> items) implements Block {
    @Override
    public Block masked(Mask mask) {
      return new Items(
          items.stream().map(item -> new Item(item.tone, item.text.masked(mask))).toList());
    }
  }

  record Item(Tone tone, Text text) {}

  /** Labels, each with its value. */
  record Facts(List<Fact> facts) implements Block {
    @Override
    public Block masked(Mask mask) {
      return new Facts(
          facts.stream().map(fact -> new Fact(fact.label, fact.value.masked(mask))).toList());
    }
  }

  record Fact(String label, Text value) {}

  record Table(List<TableColumn> columns, List<List<Text>> rows) implements Block {
    @Override
    public Block masked(Mask mask) {
      return new Table(
          columns,
          rows.stream().map(row -> row.stream().map(cell -> cell.masked(mask)).toList()).toList());
    }
  }

  /** Lines that are shown as they are, never wrapped. */
  record Code(String language, Text lines) implements Block {
    public String text() {
      return lines.toString();
    }

    @Override
    public Block masked(Mask mask) {
      return new Code(language, lines.masked(mask));
    }
  }
}
