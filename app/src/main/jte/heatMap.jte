@param dev.assay.studio.page.Charts.HeatMap map
<div class="heat">
  @for(var row : map.rows())
    <small>${row.label()}</small>
    <svg viewBox="0 0 ${map.days() * 10} 10" preserveAspectRatio="none" role="img" aria-label="Rows by day: ${row.label()}">
      @for(int i = 0; i < map.days(); i++)
        <rect class="${row.levels().get(i)}" x="${i * 10}" width="9.5" height="10"><title>${row.titles().get(i)}</title></rect>
      @endfor
    </svg>
  @endfor
  <small></small>
  <p class="ends"><small>${map.first()}</small><small>${map.last()}</small></p>
</div>
@if(map.earlierDays() > 0)
  <p class="muted">The last ${map.days()} of ${map.days() + map.earlierDays()} days are shown.</p>
@endif
@if(map.groups() > map.rows().size())
  <p class="muted">${map.rows().size()} of ${map.groups()} groups are shown, the unusual ones first.</p>
@endif
<ul class="items">
  @for(var fault : map.faults())<li class="mark-bad">${fault}</li>@endfor
  @if(map.allFaults() > map.faults().size())<li>${map.allFaults() - map.faults().size()} more unusual days are not listed.</li>@endif
</ul>
