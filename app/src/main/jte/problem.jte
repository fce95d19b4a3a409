@param String message
@template.layout(title = "Problem", links = dev.assay.studio.web.Links.NONE, content = @`
  <main class="page">
    <h1>That did not work</h1>
    <p class="problem" role="alert">${message}</p>
    <a class="button" href="/">Open something else</a>
  </main>
`)
