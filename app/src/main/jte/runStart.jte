@param String address
<p class="waiting" hx-post="${address}" hx-trigger="load" hx-target="#status" data-errors="#status">Running</p>
