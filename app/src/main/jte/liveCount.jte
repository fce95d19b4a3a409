<%-- Counts as the form is typed in, or on an engine that may bill, when asked. --%>
@param String address
@param boolean unasked
@param String first = "load, "
@param gg.jte.Content content = null
<div class="live" role="status" data-cancels hx-post="${address}" hx-trigger="${unasked ? first + "input delay:400ms from:closest form" : "count"}" hx-target="this" hx-swap="innerHTML" hx-sync="this:replace">${content}</div>
@if(!unasked)<p><button type="button" class="small" data-count>Count on all rows</button></p>@endif
