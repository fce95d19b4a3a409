package dev.assay.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import dev.assay.workspace.SavedRun;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the history keeps of the message of a run that has stopped. */
class SavedFailuresTest extends InFolder {
  @BeforeEach
  void keepHistory() {
    assay.init(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
~~ ¦ code ¦ A-17 ¦ A-17
~~ ¦ email ¦ zq@example.com ¦ (masked)
~~ ¦ code, surname ¦ A-17, Zwirbel ¦ A-17, (masked)
{set: {code: surname}} ¦ code ¦ Zwirbel ¦ (masked)
{rename: {surname: status}} ¦ status ¦ Zwirbel ¦ (masked)
{rename: {code: ref}} ¦ ref ¦ A-17 ¦ A-17
{rename: {code: phone}} ¦ phone ¦ A-17 ¦ (masked)
{rename: {code: surname, surname: code}} ¦ code ¦ Zwirbel ¦ (masked)
{filter: 'FALSE'}, {union: o.csv} ¦ code ¦ Zwirbel ¦ (masked)
{filter: 'FALSE'}, {join: {type: full, with: o.csv, using: [code]}} ¦ code ¦ Zwirbel ¦ (masked)
{sql: 'SELECT code FROM input WHERE FALSE UNION ALL SELECT surname FROM input'} ¦ code ¦ Zwirbel ¦ (masked)
{sql: 'SELECT SUBSTR(email, 1, 2) AS code FROM input'} ¦ code ¦ zq ¦ (masked)
""")
  void aRepeatedKeyIsKeptUnlessItIsPersonal(String steps, String key, String shown, String kept) {
    write(
        "t.csv",
        "code,surname,email\nA-17,Zwirbel,zq@example.com\nA-17,Zwirbel,zq@example.com\nB-20,Quandt,xy@example.com\n");
    write("o.csv", "code,surname,email\nZwirbel,,\nZwirbel,,\n");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: t.csv, steps: [%s], destination: {path: out.csv, mode: merge, key: [%s]}}"
                .formatted(steps, key));
    assertThatThrownBy(() -> assay.run(recipe))
        .hasMessageContaining("such as " + shown + " (2 times)");
    SavedRun saved = assay.history(Optional.empty(), Optional.empty()).runs().get(0);
    assertThat(History.summary(saved)).contains("such as " + kept + " (2 times)");
    assertThat(saved.toString()).doesNotContain("Zwirbel", "zq");
  }
}
