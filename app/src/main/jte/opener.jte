<%-- Opens the rows behind a figure; in a report, only the figure. --%>
@param dev.assay.studio.web.Links links
@param String address
@param String look = "plain"
@param String label = null
@param gg.jte.Content content
@if(address == null || !links.live())<span class="${look}" title="${label}">${content}</span>@else<button class="bare ${look}" title="${label}" aria-label="${label}" hx-get="${address}" hx-target="#dialog-body">${content}</button>@endif
