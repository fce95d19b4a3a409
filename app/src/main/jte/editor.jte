@param dev.assay.studio.web.Links links
@param dev.assay.studio.form.StepForm step
@param int number
<h2>${number == 0 ? "New step" : "Step " + number}</h2>
<form class="card stack editor" hx-post="${links.to("/prepare/edit")}" hx-swap="none" data-errors="#check">
  @if(number > 0)<input type="hidden" name="number" value="${number}">@endif
  @if(step.verb().isEmpty())
    <label>Step, in YAML <textarea name="step" rows="8" spellcheck="false" placeholder="dedupe: {key: [id]}" autofocus>${step.yaml()}</textarea></label>
    
  @else
    <input type="hidden" name="verb" value="${step.verb()}">
    <label>${step.verb().equals("set") ? "Expression" : "Keep the rows where"} <textarea name="expression" rows="4" spellcheck="false" autofocus>${step.expression()}</textarea></label>
    @if(step.verb().equals("set"))
      <label>Target column <input name="target" value="${step.target()}" placeholder="an old or a new name" required></label>
    @endif
  @endif
  <label>Why <input name="why" value="${step.why()}"></label>
  <div id="check" role="status" class="muted" hx-post="${links.to("/prepare/check")}" hx-trigger="input delay:250ms from:closest form" hx-swap="textContent" hx-sync="this:replace"></div>
  @template.stepButtons(links = links, editable = false)
</form>
