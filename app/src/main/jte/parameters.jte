<%-- The values that every page of this tab uses. It is open where some are given or declared. --%>
@param dev.assay.studio.page.PageHead head
@param boolean shown
!{var links = head.links();}
<form id="parameters" hx-post="${links.withParameters(java.util.List.of(), java.util.Optional.empty()).to("/parameters")}" hx-swap="none" hidden="${!shown}">
  <div class="field">
    <span>Parameter, and its value <button type="button" class="icon" data-add aria-label="Add a parameter">+</button></span>
    @for(var line : head.parameterLines())
      <div class="cells">
        <input name="parameter" value="${line.name()}" list="parameter-names" aria-label="Parameter" autocomplete="off">
        <input name="value" value="${line.value()}" aria-label="Value of the parameter" placeholder="${line.otherwise()}" autocomplete="off">
        <button type="button" class="icon" data-remove aria-label="Remove this parameter">✕</button>
      </div>
    @endfor
  </div>
  <label class="field"><span>Run date</span><input type="date" name="run-date" value="${links.runDate().map(Object::toString).orElse("")}"></label>
  <p><button>Use these values</button></p>
  <datalist id="parameter-names"></datalist>
</form>
