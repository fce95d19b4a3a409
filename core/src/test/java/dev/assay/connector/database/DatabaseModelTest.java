package dev.assay.connector.database;

import dev.assay.session.Settings;
import dev.assay.suite.writes.ModelPlace;
import dev.assay.suite.writes.ModelType;
import dev.assay.suite.writes.WriteModelSuite;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

class DatabaseModelTest extends WriteModelSuite {
  @Override
  protected Settings settings() {
    return TestedDatabase.SQLITE.settings();
  }

  @Override
  protected List<ModelPlace> places() {
    return Stream.of(TestedDatabase.values()).map(DatabaseModelTest::place).toList();
  }

  private static ModelPlace place(TestedDatabase database) {
    database.home();
    Set<ModelType> kinds = EnumSet.complementOf(EnumSet.of(ModelType.STRUCT));
    if (database != TestedDatabase.POSTGRESQL) {
      kinds.remove(ModelType.ARRAY);
      // The model's floats include NaN, which these refuse.
      kinds.remove(ModelType.FLOAT64);
    }
    if (database == TestedDatabase.SQLITE) {
      // Its decimals include some of more than 15 digits, which SQLite is refused too.
      kinds.remove(ModelType.NUMERIC);
    }
    return ModelPlace.table(database::table, Set.of(ModelPlace.Trait.KEEPS_DEFINITION), kinds);
  }

  @Override
  protected int sequences() {
    return 15;
  }
}
