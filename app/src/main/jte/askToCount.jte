@param dev.assay.studio.web.Links links
<button class="small" hx-get="${links.to("/prepare/counts", "asked", "yes")}" hx-target="#counts" hx-sync="#counts:replace">Count on all rows</button>
