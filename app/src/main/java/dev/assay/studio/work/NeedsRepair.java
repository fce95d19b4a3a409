package dev.assay.studio.work;

import dev.assay.error.AssayException;

/** The YAML file that is open does not say what its source is, so only its text can be shown. */
public final class NeedsRepair extends AssayException {
  private static final long serialVersionUID = 1;
  private final String file;

  NeedsRepair(String file, AssayException cause) {
    super(cause.place().orElse(null), cause.statement(), cause);
    advisingAs(cause);
    this.file = file;
  }

  public String file() {
    return file;
  }
}
