@import dev.assay.report.Figures
@param dev.assay.series.GapReport report
@param int listed = 10
@if(report.coverage().isEmpty())
  <p class="muted">No row has a time.</p>
@else
  <svg class="timeline" viewBox="0 0 1000 36" preserveAspectRatio="none" role="img" aria-label="Gaps on a timeline">
    @for(var gap : dev.assay.studio.page.Charts.timeline(report))
      <rect x="${gap.start()}" width="${gap.width()}" height="36"><title>${gap.label()}</title></rect>
    @endfor
  </svg>
  <p class="ends"><small>${report.coverage().firstKey().toString()}</small><small>${Figures.count(report.gaps().size(), "gap")}, ${Figures.duration(report.total())} in all</small><small>${report.coverage().lastKey().toString()}</small></p>
  @if(report.gaps().size() > dev.assay.studio.page.Charts.MOST_STRETCHES)<p class="muted">The ${dev.assay.studio.page.Charts.MOST_STRETCHES} longest are drawn.</p>@endif
  @if(listed > 0)
    <ul class="items">
      @for(var gap : report.longest(listed))<li class="mark-warning">${gap.describe().toString()}</li>@endfor
      @if(report.gaps().size() > listed)<li>${Figures.count(report.gaps().size() - listed)} others are no longer than these.</li>@endif
    </ul>
  @endif
@endif
