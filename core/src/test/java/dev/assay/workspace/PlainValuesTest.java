package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.profile.Profile;
import dev.assay.testing.InFolder;
import dev.assay.testing.RandomTable;
import java.io.File;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlainValuesTest extends InFolder {
  private static void assertComesBack(Profile profile) {
    Object[] row = {new PlainValues().takeApart(profile)};
    byte[] stored = RowBytes.write(Collections.singletonList(row)).orElseThrow();
    Profile back = (Profile) new PlainValues().putTogether(RowBytes.read(stored).get(0)[0]);
    assertThat(back).isEqualTo(profile);
    assertThat(back.json().toString()).isEqualTo(profile.json().toString());
    assertThat(back.masked().json().toString()).isEqualTo(profile.masked().json().toString());
  }

  @Test
  void generatedProfilesComeBackAsTheyWere() {
    for (int seed = 1; seed <= 4; seed++) {
      assertComesBack(profileOf("t.csv", RandomTable.of(seed, 300, 13).csv()));
    }
    assertComesBack(profileOf("t.jsonl", "{\"a\": [1, 1], \"b\": {\"c\": 2.5}}\n{\"a\": []}\n"));
  }

  @Test
  void whatIsNotDataHasNoForm() {
    for (Object value : List.of(new File("t.csv"), List.of((Runnable) () -> {}))) {
      assertThatIllegalArgumentException().isThrownBy(() -> new PlainValues().takeApart(value));
    }
  }
}
