@import dev.assay.report.Figures
@param dev.assay.studio.page.ReadingPreview shown
!{var reading = shown.reading(); var preview = shown.rows(); int rows = Math.min(5, preview.rows().size());}
@for(var option : dev.assay.source.ReadOptions.NAMES)
  <small id="note-${option}" class="note ${shown.applies(option) ? "" : "unused"}" hx-swap-oob="true">
    @if(!shown.detected(option).isEmpty())Detected: <code>${shown.detected(option)}</code>@endif
    @if(option.equals("sheet") && reading.sheets().size() > 1)
      @for(var sheet : reading.sheets())<button type="button" class="small" data-fill="item.sheet" value="${sheet}" aria-pressed="${String.valueOf(shown.found().sheet().orElse("").equals(sheet))}">${sheet}</button> @endfor
    @endif
  </small>
@endfor
<p>Read as <b>${reading.description()}</b>, with ${Figures.count(preview.schema().columns().size(), "column")}. <b class="changes">${String.join(" ", shown.changes())}</b></p>
@template.notices(reading.notices())
<div class="scroll rows" tabindex="0"><table>
  <thead><tr>@for(var column : preview.schema().columns())<th>${column.name()} <span class="tag">${column.type().kind()}</span></th>@endfor</tr></thead>
  @for(int row = 0; row < rows; row++)
    !{var cells = preview.rows().get(row).cells();}
    <tr>@for(int i = 0; i < cells.size(); i++)<td class="${cells.get(i) == null ? "null" : ""} ${shown.changes(row, i) ? "changed" : ""}">${cells.get(i) == null ? "NULL" : cells.get(i)}</td>@endfor</tr>
  @endfor
</table></div>
<small>The first ${Figures.count(rows, "row")}.</small>
