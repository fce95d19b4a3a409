@import dev.assay.report.Figures
@param dev.assay.source.Reading reading
@param dev.assay.recipe.Preview preview
<p>Read as <b>${reading.description()}</b>, with ${Figures.count(preview.schema().columns().size(), "column")}.</p>
@if(reading.sheets().size() > 1)
  <p class="row sheets">Sheets:
    @for(var sheet : reading.sheets())<button type="button" class="small" data-fill="item.sheet" value="${sheet}">${sheet}</button>@endfor
  </p>
@endif
@template.notices(reading.notices())
<div class="scroll rows" tabindex="0"><table>
  <thead><tr>@for(var column : preview.schema().columns())<th>${column.name()} <span class="tag">${column.type().kind()}</span></th>@endfor</tr></thead>
  @for(var line : preview.rows().stream().limit(5).toList())
    <tr>@for(var cell : line.cells())<td class="${cell == null ? "null" : null}">${cell == null ? "NULL" : cell}</td>@endfor</tr>
  @endfor
</table></div>
<small>The first ${Figures.count(Math.min(5, preview.rows().size()), "row")}.</small>
