@param String message
@param dev.assay.studio.web.Links links
@param boolean wantsParameter
@template.layout(title = "Problem", head = dev.assay.studio.page.PageHead.of(links), wantsParameter = wantsParameter, content = @`
  <main class="page">
    <h1>That did not work</h1>
    <p class="problem" role="alert">${message}</p>
    <a class="button" href="/">Open something else</a>
  </main>
`)
