package dev.assay.source.json;

import dev.assay.source.Format;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** JSON, and JSON Lines. */
public final class JsonFormat implements Format {
  private static final Pattern RECORDS =
      Pattern.compile("(//.*\\s*)*((\\[\\s*)?\\{\\s*\"|\\[\\s*\\[\\s*\")");

  @Override
  public boolean recognises(InputFile file) {
    String opening = file.opening();
    return file.isText()
        && !opening.isEmpty()
        && (file.ending().contains("json")
            ? !opening.startsWith("<")
            : RECORDS.matcher(opening).lookingAt());
  }

  /** The files share one shape, so they are read together. */
  public List<TextPart> read(List<InputFile> files, ReadOptions options, Scratch scratch)
      throws IOException {
    return new JsonFiles(options, scratch).read(files);
  }
}
