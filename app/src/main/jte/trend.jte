@param dev.assay.history.Trend trend
!{var chart = new dev.assay.studio.page.TrendChart(trend); var points = trend.points();}
<article class="card column">
  <header><h3>${trend.subject()}</h3><span class="tag">${trend.metric()}</span></header>
  <svg class="line" viewBox="0 0 300 80" role="img" aria-label="${trend.subject()}: ${trend.metric()} over time">
    <polygon class="band" points="${chart.band()}"/>
    <polyline points="${chart.line()}"/>
    @for(int i = 0; i < points.size(); i++)
      !{var point = points.get(i);}
      <circle class="${point.flag().isPresent() ? "fault" : null}" cx="${chart.x(i)}" cy="${chart.y(point.value())}" r="3"><title>${point.day().toString()}: ${trend.shown(point.value())}; ${chart.usual(point)}</title></circle>
    @endfor
  </svg>
  <p class="ends"><small>${points.get(0).day().toString()}</small><small>${trend.last().day().toString()}</small></p>
  <p><b>${trend.shown(trend.last().value())}</b> <small>${chart.usual(trend.last())}</small></p>
  @for(var flag : chart.flags())<p class="warning">${flag}</p>@endfor
  <details><summary><small>Each run</small></summary>
    @for(var point : points)<p class="ends"><small>${point.day().toString()}</small><small>${trend.shown(point.value())}</small></p>@endfor
  </details>
</article>
