@param dev.assay.studio.web.Links links
@param boolean editable = true
<div class="row">
  <button type="button" class="small" data-preview>Preview</button>
  @if(editable)
    <button type="button" class="small" hx-post="${links.to("/prepare/editor")}" hx-target="#panel" hx-swap="innerHTML">Edit</button>
  @endif
  <button class="small primary">Apply</button>
</div>
