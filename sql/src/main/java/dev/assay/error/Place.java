package dev.assay.error;

/** A position in a user's text. Lines and columns count from 1; a column of 0 means the line. */
public record Place(String file, int line, int column) {
  /** The first character of a text, which is a file or an argument such as {@code --where}. */
  public static Place startOf(String file) {
    return new Place(file, 1, 1);
  }

  @Override
  public String toString() {
    return file + ":" + line + (column > 0 ? ":" + column : "");
  }
}
