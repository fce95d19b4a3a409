@param String covered
<input type="hidden" name="covered" value="${covered}">
<span>It covers <b>${covered}</b>.</span>
