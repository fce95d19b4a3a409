<%-- A project with a mistake has no graph, but each of its files must stay within reach. --%>
@param String problem
@param java.util.List<String> files
@param dev.assay.studio.web.Links links
<p class="problem" role="alert">${problem}</p>
<ul class="items">
  @for(var file : files)<li><a href="${dev.assay.studio.page.ProjectGraph.address(links, file)}">${file}</a></li>@endfor
</ul>
