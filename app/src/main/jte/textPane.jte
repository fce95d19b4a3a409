@param String address
<div id="text" hx-get="${address}" hx-trigger="load, file-changed from:body, discard" data-errors="#text"></div>
