package dev.assay.report;

import java.util.ArrayList;
import java.util.List;

/** Renders a document as GitHub-flavoured Markdown, in which its text is never markup. */
public final class MarkdownRenderer {
  private static final String MARKUP = "\\`*[]<>|~&$";

  public String render(Document document) {
    List<String> parts = new ArrayList<>();
    document.blocks().forEach(block -> parts.add(render(block)));
    return String.join("\n", parts);
  }

  private static String render(Block block) {
    StringBuilder out = new StringBuilder();
    if (block instanceof Block.Heading heading) {
      String text = escape(Glyphs.harmless(heading.text().toString()));
      out.append("#".repeat(heading.level())).append(' ').append(text).append('\n');
    } else if (block instanceof Block.Paragraph paragraph) {
      out.append(prose(paragraph.text(), "")).append('\n');
    } else if (block instanceof Block.Items list) {
      for (Block.Item item : list.items()) {
        String mark = TextRenderer.mark(item.tone());
        out.append("- ").append("•·".contains(mark) ? "" : mark + " ");
        out.append(prose(item.text(), "  ")).append('\n');
      }
    } else if (block instanceof Block.Facts facts) {
      for (Block.Fact fact : facts.facts()) {
        Text label = Text.of(Tone.STRONG, fact.label() + ":");
        out.append("- ").append(prose(label.plus(" ").plus(fact.value()), "  ")).append('\n');
      }
    } else if (block instanceof Block.Table table) {
      List<TableColumn> columns = table.columns();
      row(columns.stream().map(column -> cell(Text.of(column.title()))).toList(), out);
      row(columns.stream().map(MarkdownRenderer::alignment).toList(), out);
      table.rows().forEach(row -> row(row.stream().map(MarkdownRenderer::cell).toList(), out));
    } else if (block instanceof Block.Code code) {
      String fence = "```";
      while (code.text().contains(fence)) {
        fence += "`";
      }
      out.append(fence).append(code.language()).append('\n');
      code.text().lines().forEach(line -> out.append(Glyphs.harmless(line)).append('\n'));
      out.append(fence).append('\n');
    }
    return out.toString();
  }

  private static String alignment(TableColumn column) {
    return column.fit() == TableColumn.Fit.NUMBER ? "--:" : "---";
  }

  private static void row(List<String> cells, StringBuilder out) {
    out.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String cell(Text text) {
    return inline(Lines.single(text));
  }

  private static String prose(Text text, String indent) {
    List<String> lines = new ArrayList<>();
    for (Text line : Lines.split(text)) {
      // At the start of a line these would open a heading, a list or a rule.
      lines.add(
          inline(line)
              .stripLeading()
              .replaceFirst("^([#+=-])", "\\\\$1")
              .replaceFirst("^(\\d+)([.)] )", "$1\\\\$2"));
    }
    return String.join("  \n" + indent, lines);
  }

  private static String inline(Text line) {
    StringBuilder out = new StringBuilder();
    for (Text.Span span : line.spans()) {
      String text = escape(span.text());
      String core = text.strip();
      if ((span.tone() == Tone.STRONG || span.tone() == Tone.BAD) && !core.isEmpty()) {
        int start = text.indexOf(core);
        out.append(text, 0, start).append("**").append(core).append("**");
        out.append(text, start + core.length(), text.length());
      } else {
        out.append(text);
      }
    }
    return out.toString();
  }

  private static String escape(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (MARKUP.indexOf(c) >= 0 || (c == '_' && !isInsideWord(text, i))) {
        out.append('\\');
      }
      out.append(c);
    }
    return out.toString();
  }

  private static boolean isInsideWord(String text, int index) {
    return index > 0
        && index + 1 < text.length()
        && Character.isLetterOrDigit(text.charAt(index - 1))
        && Character.isLetterOrDigit(text.charAt(index + 1));
  }
}
