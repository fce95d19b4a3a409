package dev.assay.report;

import java.util.ArrayList;
import java.util.List;

/** Renders a document for a terminal. No character of the document can control the terminal. */
public final class TextRenderer {
  /** Prose is hard to read when it is wider than this. */
  private static final int PROSE_WIDTH = 120;

  private final int width;
  private final boolean colour;

  public TextRenderer(int width, boolean colour) {
    this.width = Math.max(20, width);
    this.colour = colour;
  }

  /** The lines of the document, each ended by a line break. */
  public String render(Document document) {
    StringBuilder out = new StringBuilder();
    Block previous = null;
    for (Block block : document.blocks()) {
      boolean underHeading =
          previous instanceof Block.Heading heading
              && (heading.level() > 1 ? !(block instanceof Block.Heading) : isSubtitle(block));
      if (previous != null && !underHeading) {
        out.append('\n');
      }
      for (Text line : lines(block)) {
        line.spans().forEach(span -> paint(span, out));
        out.append('\n');
      }
      previous = block;
    }
    return out.toString();
  }

  private static boolean isSubtitle(Block block) {
    return block instanceof Block.Paragraph;
  }

  private List<Text> lines(Block block) {
    List<Text> lines = new ArrayList<>();
    if (block instanceof Block.Heading heading) {
      hang(Text.EMPTY, strong(heading.text()), lines);
    } else if (block instanceof Block.Paragraph paragraph) {
      hang(Text.EMPTY, paragraph.text(), lines);
    } else if (block instanceof Block.Items list) {
      for (Block.Item item : list.items()) {
        hang(Text.of(item.tone(), "  " + mark(item.tone()) + " "), item.text(), lines);
      }
    } else if (block instanceof Block.Facts facts) {
      addFacts(facts, lines);
    } else if (block instanceof Block.Table table) {
      for (Text line : new ColumnWidths(table, width - 2).lines()) {
        lines.add(line.isEmpty() ? line : Text.of("  ").plus(line));
      }
    } else if (block instanceof Block.Code code) {
      code.text()
          .lines()
          .forEach(line -> lines.add(Lines.single(Text.of(line.replace("\t", "  ")))));
    }
    return lines;
  }

  private void addFacts(Block.Facts facts, List<Text> lines) {
    int widest = 0;
    for (Block.Fact fact : facts.facts()) {
      widest = Math.max(widest, Glyphs.width(Glyphs.harmless(fact.label())));
    }
    widest = Math.min(widest, width / 2);
    for (Block.Fact fact : facts.facts()) {
      Text label = Lines.cut(Lines.single(Text.of(Tone.MUTED, fact.label())), widest);
      String gap = " ".repeat(widest - Lines.width(label) + 2);
      hang(Text.of("  ").plus(label).plus(gap), fact.value(), lines);
    }
  }

  /** Wraps text beside a lead-in, with its further lines indented as far. */
  private void hang(Text lead, Text text, List<Text> lines) {
    int indent = Lines.width(lead);
    Text before = lead;
    for (Text line : Lines.split(text)) {
      for (Text part : Lines.wrap(line, Math.min(width, PROSE_WIDTH) - indent)) {
        lines.add(before.plus(part));
        before = Text.of(" ".repeat(indent));
      }
    }
  }

  private static Text strong(Text text) {
    List<Text.Span> spans = new ArrayList<>();
    for (Text.Span span : text.spans()) {
      spans.add(span.tone() == Tone.PLAIN ? new Text.Span(Tone.STRONG, span.text()) : span);
    }
    return new Text(spans);
  }

  static String mark(Tone tone) {
    return switch (tone) {
      case PLAIN, STRONG, ACCENT -> "•";
      case MUTED -> "·";
      case GOOD -> "✓";
      case WARNING -> "!";
      case BAD -> "✗";
    };
  }

  private void paint(Text.Span span, StringBuilder out) {
    String code =
        switch (span.tone()) {
          case PLAIN -> "";
          case STRONG -> "1";
          case MUTED -> "2";
          case ACCENT -> "36";
          case GOOD -> "32";
          case WARNING -> "33";
          case BAD -> "1;31";
        };
    if (colour && !code.isEmpty()) {
      out.append("\033[").append(code).append('m').append(span.text()).append("\033[0m");
    } else {
      out.append(span.text());
    }
  }
}
