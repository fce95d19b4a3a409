@param java.util.List<String> notices
@if(!notices.isEmpty())
  <ul class="items notices">@for(var notice : notices)<li class="mark-warning">${notice}</li>@endfor</ul>
@endif
