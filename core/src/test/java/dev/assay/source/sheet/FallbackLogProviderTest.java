package dev.assay.source.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.logging.log4j.util.ProviderUtil;
import org.junit.jupiter.api.Test;

class FallbackLogProviderTest {
  @Test
  void log4jFindsAProviderWithTheLibraryAlone() {
    assertThat(ProviderUtil.getProvider()).isInstanceOf(FallbackLogProvider.class);
  }
}
