package dev.assay.report;

import java.util.List;

/** One part of a {@link Document}. */
public sealed interface Block {
  /** Level 1 is the document's title. */
  record Heading(int level, Text text) implements Block {}

  record Paragraph(Text text) implements Block {}

  /** A list. An item's tone chooses its mark, and a line break in its text starts a new line. */
  record Items(List<Item> items) implements Block {}

  record Item(Tone tone, Text text) {}

  /** Labels, each with its value. */
  record Facts(List<Fact> facts) implements Block {}

  record Fact(String label, Text value) {}

  record Table(List<TableColumn> columns, List<List<Text>> rows) implements Block {}

  /** Lines that are shown as they are, never wrapped. */
  record Code(String language, String text) implements Block {}
}
