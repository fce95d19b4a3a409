@param dev.assay.query.ResultTable result
<p class="muted">${result.more() ? "The first " : ""}${dev.assay.report.Figures.count(result.rows().size(), "row")}</p>
@template.rows(result.rows())
