@param String source
@param java.util.List<dev.assay.interactive.StepSummary> steps
@param String destination
<ol class="graph">
  <li><span class="card table">${source}</span></li>
  @for(int number = 1; number <= steps.size(); number++)
    !{var step = steps.get(number - 1); boolean fed = step.readsTables();}
    <li>
      <button class="card" data-inspect="${number}"><b>${number} ${step.verb()}</b> ${fed ? "" : step.subject()}</button>
      @if(fed)<span class="card table side">${dev.assay.studio.web.Passwords.hide(step.subject())}</span>@endif
    </li>
  @endfor
  <li><span class="card table">${destination}</span></li>
</ol>
