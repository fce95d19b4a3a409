@param dev.assay.studio.web.Links links
@param String reason
<h2>Record a decision on <code>${reason}</code></h2>
<form class="stack narrow" hx-post="${links.to("/verdict/decide", "reason", reason)}" hx-swap="none" data-errors="#decision-problem">
  <label>What the owner said <input name="why" required autofocus></label>
  <label>Who said it <input name="by"></label>
  <label>Only the rows where <input name="accept" class="code" placeholder="all of this reason's rows"></label>
  <label>Until <input name="until" type="date"></label>
  <div id="decision-problem"></div>
  <p><button class="primary">Accept these rows</button></p>
</form>
