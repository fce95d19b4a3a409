@param dev.assay.studio.web.Links links
@param String reason
@param String covered
@param java.util.List<String> columns
@param boolean unasked
<h2>Record a decision on <code>${reason}</code></h2>
<form class="stack narrow" data-edit hx-post="${links.to("/decision/save", "reason", reason)}" hx-swap="none">
  <label class="field">What the owner said <input name="why" required autofocus></label>
  <label class="field">Who said it <input name="by"></label>
  <div class="field"><span>Only the rows where</span>
    <textarea name="accept" rows="1" aria-label="Only the rows where" placeholder="all of this reason's rows" data-code="sql" data-columns="decision-columns"></textarea></div>
  <datalist id="decision-columns">@template.columns(columns)</datalist>
  <label class="field">Until <input name="until" type="date"></label>
  @template.liveCount(address = links.to("/decision/coverage", "reason", reason), unasked = unasked, first = "", content = @`@template.coverage(covered)`)
  <p><button class="primary">Accept these rows</button></p>
</form>
