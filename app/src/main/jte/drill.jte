@import dev.assay.report.Figures
@param String title
@param dev.assay.engine.Rows rows
@param long count
@param String download
<h2>${title}</h2>
<p class="row">
  <span>${count > rows.size() ? "The first " + rows.size() + " of " : ""}${Figures.count(count, "row")}</span>
  <a class="button small" href="${download}" download>Download as CSV</a>
</p>
@template.rows(rows)
