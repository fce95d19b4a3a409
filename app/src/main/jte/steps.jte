@param dev.assay.studio.page.FileBar bar
@param dev.assay.studio.web.Links links
@param java.util.List<dev.assay.interactive.StepSummary> steps
@param java.util.List<String> identities
@param String problem
@template.fileBar(bar = bar, links = links, title = "Steps", problem = problem)
<ol>
  @for(int number = 1; number <= steps.size(); number++)
    !{var step = steps.get(number - 1);}
    <li data-identity="${identities.get(number - 1)}">
      <button class="bare" data-inspect="${number}" title="${step.why()}"><b>${step.verb()}</b> ${dev.assay.studio.web.Passwords.hide(step.subject())}</button>
      <small id="count${number}"></small>
      <button id="edit${number}" class="icon" aria-label="Edit step ${number}" hx-post="${links.to("/steps/form", "number", number)}" hx-target="#editor">✎</button>
      <button id="up${number}" class="icon" data-edit aria-label="Move step ${number} up" hx-post="${links.to("/steps/move", "number", number, "to", number - 1)}" disabled="${number == 1}">↑</button>
      <button id="down${number}" class="icon" data-edit aria-label="Move step ${number} down" hx-post="${links.to("/steps/move", "number", number, "to", number + 1)}" disabled="${number == steps.size()}">↓</button>
      <button id="delete${number}" class="icon" data-edit aria-label="Delete step ${number}" hx-post="${links.to("/steps/move", "number", number)}">✕</button>
    </li>
  @endfor
</ol>
