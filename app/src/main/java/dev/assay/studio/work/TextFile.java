package dev.assay.studio.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.error.AssayException;
import dev.assay.studio.web.Form;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A file of the user's at one moment. It may be broken, or not there yet.
 *
 * @param text what it holds, or else {@code start}
 * @param start the text with which such a file begins
 */
public record TextFile(Path path, boolean exists, String text, String start) {
  public String name() {
    return String.valueOf(path.getFileName());
  }

  /** What a page quotes to say which text it showed. */
  public String version() {
    return exists ? UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString() : "new";
  }

  public YamlEdit yaml() {
    return YamlEdit.of(text, path);
  }

  /** Fails unless the page that asks was made from this text. */
  public TextFile requireSeen(Form form) {
    if (!version().equals(form.text("version"))) {
      throw changedElsewhere();
    }
    return this;
  }

  AssayException changedElsewhere() {
    return new AssayException(
        name()
            + " was changed in another tab or an editor, so this edit was not saved."
            + " Show the change, and make it again.");
  }
}
