package dev.assay.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.source.ReadOptions;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.Punctuation;
import dev.assay.source.layout.RawRows;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text with a mark between its cells. */
final class DelimitedGrid implements Grid {
  private final DecodedFile text;
  private final TextDialect dialect;
  private @Nullable TextRecords lastRead;

  DelimitedGrid(DecodedFile text, TextDialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  @Override
  public RawRows rows() throws IOException {
    lastRead = new TextRecords(text.open(), dialect, text.file().name());
    return lastRead;
  }

  @Override
  public Medium medium() {
    return Medium.DELIMITED;
  }

  @Override
  public String description() {
    return dialect.describe() + ", " + text.charset();
  }

  @Override
  public ReadOptions options() {
    return dialect.options(text.charset());
  }

  @Override
  public Punctuation punctuation() {
    return dialect.punctuation();
  }

  @Override
  public boolean isStandard() {
    return text.charset().equals(UTF_8) && lastRead != null && lastRead.isStandard();
  }

  @Override
  public List<String> notices() {
    return text.notices();
  }
}
