// Joins the controls to the flame graph and the tables.

function describeCpuTime(path) {
  return [
    `CPU total ${showTime(path.total_cpu_ns, path.total_cpu_samples)} ` +
      `(${showShare(path.total_cpu_ns, profile.total_cpu_ns)})`,
    `CPU self ${showTime(path.self_cpu_ns, path.self_cpu_samples)}`,
    `self off the CPU ${showTime(offCpuNs(path), offCpuSamples(path))}`];
}

function describe(path) {
  const { site } = path;
  const parts = site
    ? [site.name, `${showCount(path.calls)} calls`,
       `total ${showTime(path.total_ns, path.total_samples)} ` +
         `(${showShare(path.total_ns, profile.total_ns)})`,
       `self ${showTime(path.self_ns, path.self_samples)}`,
       ...(hasCpuTime ? describeCpuTime(path) : []),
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
  const keys = { "by-cpu": "total_cpu_ns", "by-time": "total_ns", "by-calls": "all_calls" };
  flames.weigh(keys[document.querySelector("[name=weight]:checked").id]);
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
  `${showTime(profile.total_ns, profile.samples)} of thread time` +
  (hasCpuTime
    ? `: ${showTime(profile.total_cpu_ns)} on the CPU, ` +
      `${showTime(profile.total_ns - profile.total_cpu_ns)} off it ` +
      `(${showTime(profile.total_ready_ns)} of it ready to run, with no core)`
    : "");
for (const note of profile.notes) element(byId("notes"), "li", note);
for (const sentence of profile.method) element(byId("method"), "p", sentence);

const flames = new FlameGraph(describe);
const tables = makeTables(pick);
byId("search").oninput = search;
for (const choice of document.getElementsByName("weight")) choice.onchange = weigh;
byId("reset").onclick = () => flames.zoom(flames.top);
window.addEventListener("keydown", ({ key }) => key === "Escape" && flames.zoom(flames.top));
byId("cpu-choice").hidden = !hasCpuTime;
byId("by-cpu").checked ||= profile.total_cpu_ns > 0;
// A run too short to be sampled still has its calls.
byId("by-calls").checked ||= !profile.total_ns;
weigh();
