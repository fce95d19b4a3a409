@param dev.assay.studio.Links links
@param java.util.OptionalDouble share
<p class="row" hx-get="${links.to("/run/status")}" hx-trigger="load delay:400ms" hx-target="#status">
  <progress aria-label="Progress of the run" value="${share.isPresent() ? String.valueOf(share.getAsDouble()) : null}"></progress>
  <button id="cancel" class="small" hx-post="${links.to("/run/cancel")}">Cancel</button>
</p>
