@import dev.assay.report.Figures
@import dev.assay.studio.page.Charts
@param java.util.List<dev.assay.profile.measure.Counted> entries
@param String column
@param String field
@param long rows
@param dev.assay.studio.web.Links links
@for(var entry : entries)
  @template.opener(links = links, address = links.to("/profile/rows", "column", column, field, entry.value()), look = "counted", content = @`<svg aria-hidden="true"><rect width="${Charts.share(entry.count(), rows)}%" height="100%"/></svg><span class="${field}">${entry.value()}</span><small>${Figures.count(entry.count())}</small>`)
@endfor
