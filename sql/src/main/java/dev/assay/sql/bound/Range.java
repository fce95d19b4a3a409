package dev.assay.sql.bound;

import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import java.util.List;

/**
 * One use of a table, subquery or array. Columns refer to it by identity, so names cannot clash.
 */
public final class Range {
  private final Schema schema;
  private final String name;

  /** The name, which may be empty, is only a wish for SQL that people will read. */
  public Range(Schema schema, String name) {
    this.schema = schema;
    this.name = name;
  }

  public Schema schema() {
    return schema;
  }

  public String name() {
    return name;
  }

  public Term.Ref column(int position) {
    return new Term.Ref(this, Slot.of(position), Spot.NONE);
  }

  public List<Term> columns() {
    return LazyList.view(schema.all().size(), this::column);
  }
}
