@param dev.assay.studio.work.OpenTable table
@param java.util.List<dev.assay.interactive.StepSummary> steps
@param String version
@param boolean canUndo
@param boolean canRedo
!{var links = table.links();}
<input type="hidden" id="version" value="${version}">
<header class="row">
  <h2>Steps</h2>
  <small>${steps.isEmpty() ? "None yet. Each is saved at once to" : "Saved in"} ${table.recipe().getFileName().toString()}</small>
  <button id="undo" class="small" hx-post="${links.to("/prepare/edit", "action", "undo")}" disabled="${!canUndo}">Undo</button>
  <button id="redo" class="small" hx-post="${links.to("/prepare/edit", "action", "redo")}" disabled="${!canRedo}">Redo</button>
</header>
<ol>
  @for(int number = 1; number <= steps.size(); number++)
    !{var step = steps.get(number - 1);}
    <li>
      <button class="bare" data-inspect="${number}" title="${step.why()}"><b>${step.verb()}</b> ${step.subject()}</button>
      <small id="count${number}"></small>
      <button class="icon" aria-label="Edit step ${number}" hx-post="${links.to("/prepare/editor", "number", number)}" hx-target="#panel" hx-sync="aside:replace">✎</button>
      <button class="icon" aria-label="Move step ${number} up" hx-post="${links.to("/prepare/edit", "action", "up", "number", number)}" disabled="${number == 1}">↑</button>
      <button class="icon" aria-label="Move step ${number} down" hx-post="${links.to("/prepare/edit", "action", "down", "number", number)}" disabled="${number == steps.size()}">↓</button>
      <button class="icon" aria-label="Delete step ${number}" hx-post="${links.to("/prepare/edit", "action", "delete", "number", number)}">✕</button>
    </li>
  @endfor
</ol>
<div id="counts" hx-get="${links.to("/prepare/counts")}" hx-trigger="load delay:1500ms" data-errors="#counts"><small class="waiting">Counting on all rows</small></div>
