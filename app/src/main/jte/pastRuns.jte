@import dev.assay.report.Figures
@param java.util.List<dev.assay.workspace.SavedRun> runs
@param boolean more
@param dev.assay.studio.web.Problems problems
@if(more)<p class="muted">The last ${runs.size()} are shown. History has more.</p>@endif
@for(var run : runs)
  <details class="card">
    <summary>
      <b class="${run.status().equals("done") ? "good" : "bad"}">${run.status()}</b>
      ${run.started().toString().substring(0, 19).replace('T', ' ')} UTC, ${Figures.duration(run.duration())}${run.feed().equals(run.name()) ? "" : ", as " + run.feed()}:
      ${problems.plain(dev.assay.history.History.summary(run))}
    </summary>
    @if(run.record() instanceof dev.assay.workspace.RunRecord.Failed failed && failed.error().contains(dev.assay.report.Mask.HIDDEN))<p class="muted">A saved run keeps nothing that may be personal. Run it again to see the whole message.</p>@endif
    @if(run.record() instanceof dev.assay.workspace.RunRecord.Ran ran)
      <div class="scroll"><table>
        <thead><tr><th>Step</th><th class="number">Rows in</th><th class="number">Rows out</th><th class="number">Filtered</th><th class="number">Rejected</th><th class="number">Cells to NULL</th></tr></thead>
        @for(var step : ran.steps())
          <tr>
            <td><b>${step.verb()}</b> ${step.subject()}</td>
            @for(var count : java.util.List.of(step.rowsIn(), step.rowsOut(), step.filtered(), step.rejected(), step.cellsNulled()))
              <td class="number">${Figures.count(count)}</td>
            @endfor
          </tr>
        @endfor
      </table></div>
      <pre tabindex="0">${ran.sql()}</pre>
    @endif
  </details>
@else
  <p class="muted">This recipe has not been run here yet.</p>
@endfor
