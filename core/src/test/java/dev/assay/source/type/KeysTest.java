package dev.assay.source.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.job.Job;
import dev.assay.profile.ProfileOptions;
import dev.assay.source.ReadOptions;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest extends InFolder {
  private static final ProfileOptions BY_K = ProfileOptions.DEFAULT.withKey("k");

  @ParameterizedTest
  @CsvSource({"1.1,1.10", "1,1.0", "1e+3,1000", "1 000,1000", "true,TRUE", "16/1/2026,16/01/2026"})
  void textsThatBecomeOneValueStopTheWork(String one, String other) {
    write("a.csv", "k,t\n" + one + ",a\n" + other + ",b\n");
    assertThatThrownBy(() -> assay.profile(assay.source("a.csv"), BY_K))
        .hasMessageContainingAll("'" + one + "'", "'" + other + "'", "types to k=STRING");
  }

  @ParameterizedTest
  @CsvSource({"STRING,2", "NUMERIC,1"})
  void aDeclaredTypeSaysWhichIsMeant(String type, long distinct) {
    write("a.csv", "k,t\n1.1,a\n1.10,b\n");
    ReadOptions types = ReadOptions.of(Map.of("types", "k=" + type));
    assertThat(
            assay
                .profile(assay.source("a.csv").withOptions(types), BY_K)
                .columns()
                .get(0)
                .distinct())
        .isEqualTo(distinct);
  }

  @Test
  void theClashMayBeInTheLastRow() {
    write("a.csv", Fixtures.csv("k,t", 20_002, i -> (i == 20_001 ? "7.10" : i + ".1") + ",a"));
    assertThatThrownBy(() -> Keys.requireApart(side("a.csv", "k"))).hasMessageContaining("'7.10'");
  }

  @Test
  void keysThatAnotherColumnTellsApartPass() {
    write("a.csv", "k,t\n1.1,a\n1.10,b\n1.1,a\n");
    assertThatCode(() -> Keys.requireApart(side("a.csv", "k", "t"))).doesNotThrowAnyException();
  }

  @Test
  void theClashMayBeBetweenTwoTables() {
    write("a.csv", "k,t\n1.1,a\n1.2,b\n");
    write("b.csv", "section,u\n1.10,c\n");
    assertThatThrownBy(() -> Keys.requireApart(side("a.csv", "k"), side("b.csv", "section")))
        .hasMessageContaining("a.csv and b.csv");
  }

  private Keys.Side side(String file, String... columns) {
    return new Keys.Side(
        Job.start(assay.session()).catalog().open(assay.source(file)), List.of(columns));
  }
}
