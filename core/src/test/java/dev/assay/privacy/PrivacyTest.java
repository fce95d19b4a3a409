package dev.assay.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.report.Text;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrivacyTest {
  private static final Privacy SHOP =
      Privacy.of(List.of(column("Nachname", "Oduya"), column("plan", "Plus"), column("n", "12")));

  private static ColumnSample column(String name, String... values) {
    return new ColumnSample(name, List.of(values), 200, values.length);
  }

  private static boolean hides(ColumnSample column) {
    return Privacy.of(List.of(column)).hides(column.name());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Customer",
        "Nachname",
        "Kundenname",
        "Prénom",
        "Nom du client",
        "apellido_1",
        "cognome",
        "achternaam",
        "Nazwisko",
        "efternamn",
        "name",
        "approved_by",
        "ownerName",
        "E-Mail-Adresse",
        "Telefonnummer",
        "Téléphone",
        "Geburtsdatum",
        "date_de_naissance",
        "Fecha de nacimiento",
        "Straße",
        "Rechnungsadresse",
        "Dirección",
        "codice_fiscale",
        "tax_id",
        "phone_home"
      })
  void aColumnIsHiddenByItsName(String name) {
    assertThat(hides(column(name, "Oduya", "Brzeski"))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x|07700 900123", "x|+44 7700 900123", "x|06 12 34 56 78", "x|kim@example.org",
        "x|DE89 3704 0044 0532 0130 00", "x|4111111111111111", "x|Maria Oduya", "x|12 Mill Lane",
        "x|Lindenstraße 4", "Contact|07700900123", "x|ring 020 7946 0018", "x|{\"name\": \"Oduya\"}"
      })
  void aColumnIsHiddenByItsValues(String name, String value) {
    assertThat(hides(column(name, value))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "customer|C-1001", "customer_id|10442", "customer_type|Retail", "type_client|Pro",
        "country|United Kingdom", "city|San Jose", "industry|Crypto Currency", "product_name|Mug",
        "email_status|Bounced", "address_city|York", "amount|1234.50", "day|01.02.2026",
        "nombre|14", "order|INV-2026-000123", "has_phone|yes", "at|2026-01-05 10:20:30+01:00"
      })
  void categoriesAmountsAndCodesAreShown(String name, String value) {
    assertThat(Privacy.of(List.of(column(name, value))).show(name, value)).isEqualTo(value);
  }

  @Test
  void wordsThatRarelyRepeatAreFreeTextAndCodesAreNot() {
    List<String> words = IntStream.range(0, 20).mapToObj(i -> "Odu" + (char) ('a' + i)).toList();
    List<String> codes = IntStream.range(0, 20).mapToObj(i -> "INV-70" + i).toList();

    assertThat(hides(new ColumnSample("x", words, 20, 20))).isTrue();
    assertThat(hides(new ColumnSample("x", words, 2000, 20))).isFalse();
    assertThat(hides(new ColumnSample("x", codes, 20, 20))).isFalse();
    List<String> grades =
        IntStream.range(0, 20).mapToObj(i -> "Series " + (char) ('A' + i)).toList();
    assertThat(hides(new ColumnSample("x", grades, 2000, 20))).isFalse();
  }

  @Test
  void aColumnThatWasNotSeenMayBeAHiddenOneRenamed() {
    assertThat(SHOP.show("renamed", "Oduya")).isEqualTo("(masked)");
    assertThat(SHOP.show("renamed", "Plus")).isEqualTo("Plus");
    assertThat(SHOP.show("renamed", "031")).isEqualTo("031");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "plan = 'Solo' | plan = 'Solo'",
        "'Oduya' = `nachname` | '(masked)' = `nachname`",
        "Nachname IS DISTINCT FROM 'OD' | Nachname IS DISTINCT FROM '(masked)'",
        "Nachname IN (SELECT 'OD') | Nachname IN (SELECT '(masked)')",
        "dob < DATE '1963-04-13' AND n > 0 | dob < DATE '(masked)' AND n > 0",
        "SELECT IF(n = 3, 'OD', Nachname), plan = 'Solo' | SELECT IF(n = 3, '(masked)', Nachname), plan = 'Solo'",
        "renamed = 'Oduya' OR plan = 'Plus' | renamed = '(masked)' OR plan = 'Plus'",
        "n > DATE '2026-01-05' | n > DATE '2026-01-05'",
        "n > 0 -- ask kim@example.org | n > 0 -- ask (masked)",
        "plan = 'never closed | plan = (masked)",
        "Größe, plan | Größe, plan"
      })
  void onlyThePrivateLiteralsOfSqlAreMasked(String sql, String masked) {
    assertThat(Text.sql(sql).masked(SHOP)).hasToString(masked);
  }
}
