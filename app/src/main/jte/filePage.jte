@import dev.assay.studio.web.Links
@param String path
@param Links links
@template.layout(title = "File", head = dev.assay.studio.page.PageHead.of(links), scripts = java.util.List.of("editor"), content = @`
  <main class="page">
    <h1>${path}</h1>
    @if(Links.opening(path).opensYaml())
      <p>This file cannot be opened until it names a source that may be read here. Repair it here, and then <a href="${Links.opening(path).firstPage()}">open it</a>.</p>
    @endif
    @template.textPane(Links.opening("").to("/file/text", "path", path))
  </main>
`)
