// A classic script, since it has to run where modules do not: from file://, and in old browsers.
addEventListener("load", () => {
  if (document.getElementById("app")?.hasChildNodes() || "started" in document.documentElement.dataset)
    return;
  document.documentElement.dataset.engine = "failed";
  for (const id of ["unstarted", location.protocol === "file:" ? "from-disk" : "from-server"]) {
    document.getElementById(id)?.removeAttribute("hidden");
  }
});
