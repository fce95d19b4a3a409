package dev.assay.destination;

import dev.assay.session.Settings;
import dev.assay.suite.writes.FilePlace;
import dev.assay.suite.writes.ModelPlace;
import dev.assay.suite.writes.ModelType;
import dev.assay.suite.writes.WriteModelSuite;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

class WriteModelTest extends WriteModelSuite {
  @Override
  protected Settings settings() {
    return new Settings();
  }

  @Override
  protected List<ModelPlace> places() {
    ModelPlace workspace =
        ModelPlace.table(
            name -> name, Set.of(ModelPlace.Trait.ORDERED), EnumSet.allOf(ModelType.class));
    return Stream.concat(Stream.of(FilePlace.values()), Stream.of(workspace)).toList();
  }

  @Override
  protected int sequences() {
    return 70;
  }
}
