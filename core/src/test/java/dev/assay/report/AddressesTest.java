package dev.assay.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
  @ParameterizedTest
  @CsvSource({
    "postgresql://me@example.org:pw@db:5432/d#t, postgresql://me@example.org@db:5432/d#t",
    "mysql://me@server:p@s/s@db/d#t, mysql://me@server@db/d#t",
    "postgresql://me:pw@[::1]:5432/d#t, postgresql://me@[::1]:5432/d#t",
    "https://me@example.org:pw@site/a@b.csv, https://me@example.org@site/a@b.csv",
    "https://me:p/w@site/a@b.csv, https://me@site/a@b.csv",
    "https://me:p@w@site:8443/a@b.csv, https://me@site:8443/a@b.csv",
    "https://me:123@site/a.csv, https://me@site/a.csv",
    "jdbc:oracle:thin:me/pw@//db:1521/d#t, jdbc:oracle:thin:me@//db:1521/d#t",
  })
  void aPasswordIsLeftOut(String address, String shown) {
    assertThat(Addresses.withoutSecrets(address)).isEqualTo(shown);
    assertThat(Addresses.withoutSecrets(shown)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me@db:5432/d#a@b",
        "postgresql://me@db:5432/d?application_name=a@b#t",
        "postgresql://me@[::1]:5432/d#a@b",
        "postgresql://me@example.org:${env.PASSWORD}@db/d#t",
        "https://site:8443/a@b.csv",
        "https://site:${port}/a@b.csv",
        "jdbc:oracle:thin:@//db:1521/d#t",
      })
  void anAddressWithoutOneStaysWhole(String address) {
    assertThat(Addresses.withoutSecrets(address)).isEqualTo(address);
  }
}
