package dev.assay.profile;

import dev.assay.profile.finding.TableFacts;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Table;

/** A profile, with the rows that it describes and what the search for findings knew of them. */
public record LoadedProfile(Profile profile, TableFacts facts, DrillDown drillDown) {
  public TypedSource source() {
    return facts.loaded().source();
  }

  /** The profiled rows, with the types that a query of the source sees. */
  public Table table() {
    return facts.loaded().typed();
  }
}
