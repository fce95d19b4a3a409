package dev.assay.sql.tree;

/**
 * The name of a column that Assay adds for itself. It starts with half of a surrogate pair, which
 * no Unicode text holds, so it cannot meet a user's name. Templates write it as {@code $label}.
 */
public record Symbol(String label) {
  private static final char MARK = Character.MAX_LOW_SURROGATE;
  private static final String WRITTEN = "written ";

  /** Numbers a table's rows from 0, where they have an order. */
  public static final Symbol ROW = new Symbol("row");

  public static Symbol of(String label) {
    return new Symbol(label);
  }

  /** One of a family, such as the cell of each column. */
  public static Symbol of(String label, long number) {
    return new Symbol(label + number);
  }

  /** Where a stored table keeps the cells of an inferred column as they were written. */
  public static Symbol written(String column) {
    return new Symbol(WRITTEN + column);
  }

  static boolean isWritten(String name) {
    return name.startsWith(MARK + WRITTEN);
  }

  public static boolean isInternal(String name) {
    return !name.isEmpty() && name.charAt(0) == MARK;
  }

  /** A name in characters that can be shown. Only a symbol's differs from the name itself. */
  public static String shown(String name) {
    return isInternal(name) ? "_assay_" + name.replace(String.valueOf(MARK), "") : name;
  }

  /** The name as a schema or a row has it. */
  public String name() {
    return MARK + label;
  }

  public Expr column() {
    return new Expr.Name(name(), Spot.NONE);
  }
}
