package dev.assay.source.sheet;

import java.io.IOException;

/** One reading of a sheet that is stored as XML. */
abstract class XmlSheetRows implements Workbook.SheetRows {
  final XmlPart xml;
  long uncalculated;

  XmlSheetRows(XmlPart xml) {
    this.xml = xml;
  }

  @Override
  public final long uncalculated() {
    return uncalculated;
  }

  @Override
  public final void close() throws IOException {
    xml.close();
  }
}
