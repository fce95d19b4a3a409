package dev.assay.sql.tree;

import dev.assay.error.AssayException;
import java.util.Collection;
import java.util.List;

/** A mistake in GoogleSQL, found before anything runs. */
public final class SqlException extends AssayException {
  private static final long serialVersionUID = 1;
  private final transient List<String> columns;

  private boolean ordersColumns;

  public SqlException(Spot spot, String problem) {
    this(spot, problem, List.of());
  }

  public SqlException(Spot spot, String problem, Collection<String> columns) {
    super(spot.place(), problem);
    this.columns = List.copyOf(columns);
  }

  /** For a mismatch of types, the columns behind it. */
  public List<String> columns() {
    return columns;
  }

  /** Marks a mismatch in a comparison such as {@code a > b}, whose meaning would change as text. */
  public SqlException orderingColumns(boolean so) {
    ordersColumns = so;
    return this;
  }

  public boolean ordersColumns() {
    return ordersColumns;
  }
}
