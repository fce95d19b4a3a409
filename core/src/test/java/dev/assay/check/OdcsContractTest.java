package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdcsContractTest extends InFolder {
  private static final String TWO_TABLES =
"""
schema:
  - name: bills
    properties:
      - {name: shop, relationships: [{to: shops.code}]}
      - {name: till}
    relationships: [{from: [bills.shop, bills.till], to: [shops.code, shops.till]}]
    quality:
      - {id: known, type: sql, mustBe: 0, query: "SELECT COUNT(*) FROM pos.bills WHERE bills.shop NOT IN (SELECT shop_code FROM shops)"}
  - name: shops
    physicalName: dim_shop
    properties: [{name: code, physicalName: shop_code, unique: true}, {name: till}]
""";

  private Verdict check(String source, Optional<String> table, String body) {
    Path file = write("c.odcs.yaml", "apiVersion: v3.1.0\nkind: DataContract\nid: c\n" + body);
    return assay.check(
        file,
        new CheckOptions(
            Optional.of(assay.source(source)), table, Optional.empty(), Optional.empty()));
  }

  private Verdict check(String csv, String properties) {
    write("t.csv", csv);
    return check(
        "t.csv", Optional.empty(), "schema:\n- name: t\n  properties:\n" + properties.indent(2));
  }

  private static List<String> reasons(Verdict verdict) {
    assertThat(verdict.isBroken()).as(verdict.document().toString()).isFalse();
    return verdict.reasons().stream()
        .map(reason -> reason.id() + " " + reason.count().number())
        .toList();
  }

  @Test
  void onlyNullIsNullAndAnAbsentColumnIsAFault() {
    Verdict verdict =
        check(
            "id,note\n1,N/A\n1,\n2,abc\n",
"""
- {name: id, logicalType: integer, primaryKey: true}
- {name: note, required: true}
- {name: price}
""");

    assertThat(reasons(verdict))
        .containsExactly("duplicate_key:id 1", "missing:note 1", "absent:price 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          integer   | minimum: 1, exclusiveMinimum: true          | 2 | 1 | exclusiveMinimum
          integer   | minimum: 1, exclusiveMinimum: false         | 1 | 0 | minimum
          integer   | exclusiveMaximum: 100                       | 99 | 100 | exclusiveMaximum
          integer   | format: u8                                  | 255 | 256 | format
          number    | multipleOf: 0.05                            | 1.15 | 1.16 | multipleOf
          string    | format: email                               | a@b.example | a@b | format
          string    | format: ipv6                                | fe80::1 | fe80:1 | format
          string    | maxLength: 2                                | äö | abc | maxLength
          string    | pattern: '^A[0-9]$'                         | A1 | A12 | pattern
          date      | format: dd/MM/yyyy, maximum: 2026-03-01     | 01/03/2026 | 02/03/2026 | maximum
          date      | format: yyyy-MM-dd HH:mm                    | 2026-03-01 10:00 | 2026-03-01 10:00:30 | format
          timestamp | timezone: true                              | 2026-03-01T10:00:00+01:00 | 2026-03-01T10:00:00 | timezone
          time      | maximum: '17:00:00'                         | 17:00:00 | 17:00:01 | maximum
          array     | maxItems: 1                                 | [1] | "[1,2]" | maxItems
          array     | uniqueItems: true                           | "[1,2]" | "[1,1]" | uniqueItems
          object    | required: [a]                               | "{""a"":1}" | "{""a"":null}" | missing
          object    | maxProperties: 1                            | "{""a"":{""b"":1}}" | "{""a"":1,""b"":2}" | maxProperties
          """)
  void eachOptionPassesOneValueAndFailsAnother(
      String type, String options, String good, String bad, String kind) {
    Verdict verdict =
        check(
            "n,v\n1," + good + "\n2," + good + "\n3," + bad + "\n4,\n",
            "- {name: v, logicalType: " + type + ", logicalTypeOptions: {" + options + "}}");

    assertThat(reasons(verdict)).singleElement().asString().startsWith(kind + ":v").endsWith(" 1");
  }

  @Test
  void nestedPropertiesAreTested() {
    write(
        "t.jsonl",
"""
{"lines": [{"sku": "A1", "n": 1}, {"sku": "B2", "n": 2}]}
{"lines": [{"sku": "A1", "n": 0}, {"n": 1}]}
{"lines": []}
""");
    String contract =
"""
schema:
  - name: t
    properties:
      - name: lines
        logicalType: array
        items:
          properties:
            - {name: sku, logicalType: string, required: true}
            - {name: n, logicalType: integer, logicalTypeOptions: {minimum: 1}}
""";

    assertThat(reasons(check("t.jsonl", Optional.empty(), contract)))
        .containsExactly("missing:lines[].sku 1", "minimum:lines[].n 1");
  }

  @Test
  void theQualityRulesOfBothVersionsAreRun() {
    Verdict verdict =
        check(
            "unit,n\nkg,1\nkg,2\n,4\nlb,3\n",
"""
- name: unit
  quality:
    - {name: old, rule: validValues, validValues: [kg]}
    - {name: twice, rule: duplicateCount, mustBeLessThan: 1}
    - {name: under, metric: nullValues, mustBeLessThan: 25, unit: percent}
    - {name: upTo, metric: nullValues, mustBeLessOrEqualTo: 25, unit: percent}
    - {name: some, metric: missingValues, arguments: {missingValues: [lb]}, mustBe: 2}
    - {name: named, type: sql, query: "SELECT MAX(n) FROM t WHERE {property} = 'kg'", mustBe: 3}
    - {name: flag, type: sql, query: "SELECT COUNT(*) = 4 FROM ${object}", mustBe: true}
- name: n
  quality: {rule: between, customProperties: [{property: min, value: 2}, {property: max, value: 3}]}
""");

    assertThat(reasons(verdict))
        .containsExactly("old 1", "under 1", "between:n 2", "twice 1", "named 1");
  }

  @Test
  void nothingIsIgnoredInSilence() {
    Verdict verdict =
        check(
            "a\n1\n",
"""
- name: a
  physicalType: int
  madeUp: 1
  quality:
    - {name: soda, type: custom, engine: soda}
    - {name: prose, type: text, description: It should be sensible.}
""");

    assertThat(verdict.reasons())
        .map(Reason::message)
        .containsExactly("It cannot be tested, since it is a custom rule for soda.");
    assertThat(verdict.remarks())
        .singleElement()
        .asString()
        .contains("physicalType", "madeUp", "prose");
  }

  @Test
  void aTableIsChosenByItsNameOrColumnsAndItsNeighboursAreFound() {
    write("bills.csv", "shop,till\na,1\na,2\nz,1\n");
    assertThat(
            check(
                    "bills.csv",
                    Optional.empty(),
                    TWO_TABLES.replaceFirst("(?s)    quality.*?\\}\n", ""))
                .reasons())
        .map(Reason::message)
        .containsOnly("It cannot be tested, since there is no table shops beside the source.");

    write("dim_shop.csv", "shop_code,till\na,1\nb,1\n");
    assertThat(reasons(check("bills.csv", Optional.empty(), TWO_TABLES)))
        .containsExactly("relationship:shop 1", "relationship:shop,till 2", "known 1");

    write("export.csv", "shop_code,till\na,1\na,2\n");
    assertThat(reasons(check("export.csv", Optional.empty(), TWO_TABLES)))
        .containsExactly("duplicate_key:shop_code 1");

    write("odd.csv", "shop_code\na\n");
    assertThatThrownBy(() -> check("odd.csv", Optional.empty(), TWO_TABLES))
        .hasMessageContaining("bills and shops. Choose one with --table");
    assertThat(reasons(check("odd.csv", Optional.of("shops"), TWO_TABLES)))
        .containsExactly("absent:till 1");
  }

  @Test
  void aLatencyIsAFreshnessRule() {
    write("t.csv", "day,n\n" + assay.today().minusDays(10) + ",1\n");
    String contract =
        "slaProperties: [{property: latency, value: %d, unit: d, element: t.day}, {property: retention, value: 3}]";

    assertThat(reasons(check("t.csv", Optional.empty(), contract.formatted(4))))
        .containsExactly("latency:day 1");
    Verdict fresh = check("t.csv", Optional.empty(), contract.formatted(14));
    assertThat(fresh.isFit()).isTrue();
    assertThat(fresh.remarks()).singleElement().asString().contains("retention");
  }
}
