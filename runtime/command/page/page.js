// Joins the controls to the flame graph and the tables.

function describe(path) {
  const { site } = path;
  const total = `total ${showTime(path.total_ns, path.total_samples)} ` +
    `(${showShare(path.total_ns, profile.total_ns)})`;
  const parts = site
    ? [site.name, `${showCount(path.calls)} calls`, total,
       `self ${showTime(path.self_ns, path.self_samples)}`,
       site.file && `${site.file}:${site.line}`]
    : ["Point at a frame to see its figures, and click it to zoom."];
  byId("detail").textContent = parts.filter(Boolean).join(" · ");
  byId("reset").disabled = flames.focus === flames.top;
}

// A site's `found` is undefined while nothing is searched for.
function search() {
  const text = byId("search").value.toLowerCase();
  for (const site of profile.functions)
    site.found = text ? site.name.toLowerCase().includes(text) : undefined;
  byId("matched").textContent = text && `${flames.matchedShare()} matched`;
  flames.draw();
  for (const table of tables) table.fill();
}

function weigh() {
  flames.weigh(byId("by-calls").checked ? "all_calls" : "total_ns");
  search();
}

function pick(site) {
  byId("search").value = site.name;
  search();
  window.scrollTo(0, 0);
}

document.title = byId("title").textContent = profile.title;
byId("totals").textContent =
  `${showCount(profile.calls)} calls on ${showCount(profile.paths.length)} paths, ` +
  `${showTime(profile.total_ns, profile.samples)} of thread time`;
for (const note of profile.notes) element(byId("notes"), "li", note);
for (const sentence of profile.method) element(byId("method"), "p", sentence);

const flames = new FlameGraph(describe);
const tables = makeTables(pick);
byId("search").oninput = search;
byId("by-time").onchange = byId("by-calls").onchange = weigh;
byId("reset").onclick = () => flames.zoom(flames.top);
window.addEventListener("keydown", ({ key }) => key === "Escape" && flames.zoom(flames.top));
// A run too short to be sampled still has its calls.
byId("by-calls").checked ||= !profile.total_ns;
weigh();
