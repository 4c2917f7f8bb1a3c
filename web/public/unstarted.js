// A classic script, since it has to run where modules do not: from file://, and in old browsers.
addEventListener("load", () => {
  if (document.getElementById("app")?.hasChildNodes() || "started" in document.documentElement.dataset)
    return;
  document.documentElement.dataset.engine = "failed";
  // The style sheet may be missing too.
  const look = {
    font: "1.1rem/1.5 system-ui, sans-serif",
    maxWidth: "38rem",
    margin: "2rem auto",
    padding: "1rem",
  };
  Object.assign(document.body.style, look);
  for (const id of ["unstarted", location.protocol === "file:" ? "from-disk" : "from-server"]) {
    document.getElementById(id)?.removeAttribute("hidden");
  }
});
