@import dev.assay.report.Figures
@param java.util.List<dev.assay.workspace.SavedRun> runs
@for(var run : runs)
  <details class="card">
    <summary>
      <b class="${run.status().equals("done") ? "good" : "bad"}">${run.status()}</b>
      ${run.started().toString().substring(0, 19).replace('T', ' ')} UTC, ${Figures.duration(run.duration())}:
      ${dev.assay.history.History.summary(run)}
    </summary>
    @if(run.result().has("sql"))
      <table>
        <thead><tr><th>Step</th><th class="number">Rows in</th><th class="number">Rows out</th><th class="number">Filtered</th><th class="number">Rejected</th><th class="number">Cells to NULL</th></tr></thead>
        @for(var step : run.result().get("steps").elements())
          <tr>
            <td><b>${step.get("verb").asText()}</b> ${step.get("subject").asText()}</td>
            @for(var count : java.util.List.of("rows_in", "rows_out", "filtered", "rejected", "cells_nulled"))
              <td class="number">${Figures.count(step.get(count).asLong())}</td>
            @endfor
          </tr>
        @endfor
      </table>
      <pre tabindex="0">${run.result().get("sql").asText()}</pre>
    @endif
  </details>
@else
  <p class="muted">This recipe has not been run here yet.</p>
@endfor
