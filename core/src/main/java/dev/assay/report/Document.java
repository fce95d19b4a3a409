package dev.assay.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result laid out for people, before it is known where it will be shown. */
public record Document(List<Block> blocks) {
  public Document {
    blocks = List.copyOf(blocks);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The same document, with what a mask lets through of the data that it quotes. */
  public Document masked(Mask mask) {
    return new Document(blocks.stream().map(block -> block.masked(mask)).toList());
  }

  /** The text without colour, 100 characters wide. */
  @Override
  public String toString() {
    return new TextRenderer(100, false).render(this);
  }

  /**
   * Collects blocks. Where an Object is taken, give a {@link Text} or anything to be shown as plain
   * words. Items, facts and rows that follow each other join one block.
   */
  public static final class Builder {
    private final List<Block> blocks = new ArrayList<>();
    private final List<Block.Item> items = new ArrayList<>();
    private final List<Block.Fact> facts = new ArrayList<>();
    private final List<List<Text>> rows = new ArrayList<>();
    private List<TableColumn> columns = List.of();

    private Builder() {}

    public Builder title(Object text) {
      return add(new Block.Heading(1, Text.of(text)));
    }

    public Builder heading(Object text) {
      return add(new Block.Heading(2, Text.of(text)));
    }

    public Builder paragraph(Object text) {
      return add(new Block.Paragraph(Text.of(text)));
    }

    public Builder paragraph(Tone tone, Object text) {
      return paragraph(Text.of(text).in(tone));
    }

    public Builder item(Object text) {
      return item(Tone.PLAIN, text);
    }

    public Builder item(Tone mark, Object text) {
      if (items.isEmpty()) {
        finishBlock();
      }
      items.add(new Block.Item(mark, Text.of(text)));
      return this;
    }

    public Builder list(List<?> texts) {
      texts.forEach(this::item);
      return this;
    }

    public Builder fact(String label, @Nullable Object value) {
      if (facts.isEmpty()) {
        finishBlock();
      }
      facts.add(new Block.Fact(label, Text.of(value)));
      return this;
    }

    /** Starts a table, to be filled by {@link #row}. */
    public Builder table(TableColumn... columns) {
      return table(List.of(columns));
    }

    public Builder table(List<TableColumn> columns) {
      finishBlock();
      this.columns = List.copyOf(columns);
      return this;
    }

    public Builder row(@Nullable Object... cells) {
      return row(Arrays.asList(cells));
    }

    public Builder row(List<? extends @Nullable Object> cells) {
      if (cells.size() != columns.size()) {
        throw new IllegalArgumentException(cells.size() + " cells for columns " + columns);
      }
      List<Text> row = new ArrayList<>();
      for (Object cell : cells) {
        row.add(Text.of(cell));
      }
      rows.add(List.copyOf(row));
      return this;
    }

    public Builder code(String language, Object text) {
      return add(new Block.Code(language, Text.of(text)));
    }

    public Builder add(Block block) {
      finishBlock();
      blocks.add(block);
      return this;
    }

    public Builder add(Document other) {
      other.blocks().forEach(this::add);
      return this;
    }

    public Document build() {
      finishBlock();
      return new Document(blocks);
    }

    private void finishBlock() {
      if (!items.isEmpty()) {
        blocks.add(new Block.Items(List.copyOf(items)));
      } else if (!facts.isEmpty()) {
        blocks.add(new Block.Facts(List.copyOf(facts)));
      } else if (!columns.isEmpty()) {
        blocks.add(new Block.Table(columns, List.copyOf(rows)));
      }
      items.clear();
      facts.clear();
      rows.clear();
      columns = List.of();
    }
  }
}
