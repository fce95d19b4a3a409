@import dev.assay.report.Figures
@import dev.assay.studio.page.Charts
@param dev.assay.profile.ColumnProfile column
@param long rows
@param dev.assay.studio.web.Links links
<article class="card column">
  <header><h3>${column.name()}</h3><span class="tag">${column.type().kind()}</span></header>
  @template.opener(links = links, address = column.missing() == 0 ? null : links.to("/profile/rows", "column", column.name()), look = "missing", content = @`<svg aria-hidden="true"><rect width="${Charts.share(column.missing(), rows)}%" height="100%"/></svg><small>${column.missing() == 0 ? "None" : Figures.count(column.missing()) + " (" + Figures.percent(column.missing(), rows) + ")"} missing, ${Figures.count(column.distinct())} distinct</small>`)
  @if(column.summary().isPresent())
    !{var summary = column.summary().get(); var bins = summary.histogram();}
    <div class="histogram">
      @for(int i = 0; i < bins.size(); i++)
        !{var bin = bins.get(i); double height = Charts.share(bin.count(), Charts.tallest(summary));}
        @template.opener(links = links, address = links.to("/profile/rows", "column", column.name(), "from", bin.from(), "to", i + 1 < bins.size() ? bins.get(i + 1).from() : ""), label = Figures.count(bin.count(), "row") + " from " + bin.from(), content = @`<svg><rect y="${Math.round(100 - height)}%" width="100%" height="100%"/></svg>`)
      @endfor
    </div>
    <p class="ends"><small>${Charts.firstBar(summary)}</small><small>${Charts.lastBar(summary)}</small></p>
    <p><small>From ${summary.min().replace('T', ' ')} to ${summary.max().replace('T', ' ')}</small></p>
    @if(summary.totals().isPresent())
      <p><small>Lower median ${summary.median()}, sum ${Figures.number(new java.math.BigDecimal(summary.totals().get().sum()))}</small></p>
    @endif
  @endif
  @if(column.personal() && column.top().isEmpty() && column.distinct() > 0)
    <p><small>The values look personal or are free text, and are masked.</small></p>
  @endif
  !{var top = column.top().stream().filter(each -> each.count() > 1 || column.summary().isEmpty()).limit(column.summary().isPresent() ? 3 : 6).toList();}
  @template.counted(entries = top, column = column.name(), field = "value", rows = rows, links = links)
  @if(!top.isEmpty() && column.distinct() > top.size())<small>The commonest ${top.size()} of ${Figures.count(column.distinct())}.</small>@endif
  @if(column.type().is(dev.assay.sql.type.Type.Kind.STRING) && !column.patterns().isEmpty())
    <h4>${column.patterns().size() > 3 ? "The 3 commonest patterns" : "Patterns"}</h4>
    @template.counted(entries = column.patterns().stream().limit(3).toList(), column = column.name(), field = "pattern", rows = rows, links = links)
  @endif
</article>
