package dev.assay.studio;

import static dev.assay.stores.LocalS3.STORE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An object of a real S3 server. */
class BucketInBrowserTest extends PlaceSuite {
  @Override
  Settings settings() {
    return STORE
        .settings()
        .directory(folder)
        .confinedTo(List.of(folder))
        .allowing(List.of("s3://shop/in"));
  }

  @Test
  void itIsReadAndWrittenOnlyWhereAllowed() {
    STORE.put(
        "shop", "in/sales.csv", Fixtures.csv("n,kind", 25, i -> i + 1 + (i < 10 ? ",a" : ",b")));
    STORE.put("shop", "other.csv", "n\n1\n");
    open("s3://shop/other.csv");
    assertThat(see(".problem", "is not among the addresses").innerText()).doesNotContain("--");

    page.navigate(studio.address(Optional.empty()));
    fill("Path, pattern, table or address", "s3://shop/in/sales.csv");
    button("Open").click();
    walk("File", "s3://shop/in/kept.csv");
    assertThat(STORE.get("in/kept.csv")).startsWith("n,kind\n11,b\n").hasLineCount(16);
  }
}
