// Joins the controls to the flame graph, the timeline and the tables. A control only changes the
// address, and all that is shown follows from that.

const METRICS = {
  cpu: { key: "self_cpu_ns", noun: "CPU time", mark: "time_changed", order: ["cpu"] },
  blocked: { key: "blocked_ns", noun: "time asleep or blocked", mark: "blocking_changed", order: ["off_cpu", "self"] },
  time: { key: "self_ns", noun: "wall-clock time", mark: "time_changed", order: ["self"] },
  calls: { key: "calls", noun: "number of calls", order: ["calls"] },
  work: { key: "self_work", noun: "work", order: ["work"] },
  allocations: { key: "allocations", noun: "number of allocations", show: showCount },
  bytes: { key: "allocated_bytes", noun: "memory allocated", show: showBytes },
  peak: { key: "peak_bytes", noun: "memory held at the heap's peak", show: showBytes },
  live: { key: "live_bytes", noun: "memory still held", show: showBytes },
};
// A diff offers wall-clock time only if it has no CPU time, since only then does it judge its
// noise.
const metricNames = [
  ...(hasCpuTime ? ["cpu", "blocked", ...(diff ? [] : ["time"])] : ["time"]), "calls", ...(hasWork ? ["work"] : []),
  ...(profile.allocations ? ["allocations", "bytes"] : []), ...(hasHeap ? ["peak", "live"] : [])];
const isCounted = (name) => !METRICS[name].mark;
// A run too short to be sampled still has its calls.
const defaultMetric = diff || !profile.total_ns ? (hasWork ? "work" : "calls")
  : profile.total_cpu_ns ? "cpu" : "time";

// `tree` is that of the chosen span and threads, and `drawn` is that tree or its inversion.
let state, metric, tree, drawn, narrowedTable, shown = {};
let passesSearch = () => true;

function describeFigures(path) {
  const own = (key) => tree.own(key)[path], total = (key) => tree.total(key)[path];
  const time = (label, sum, key, samples) => `${label} ${showTime(sum(key), sum(samples))}` +
    (sum === total ? ` (${showShare(total(key), tree.total(key)[0])})` : "");
  const offCpu = own("self_ns") - own("self_cpu_ns");
  const { key, noun, show } = METRICS[metric];
  return [
    show && `${noun} ${show(total(key))} (${showShare(total(key), tree.total(key)[0])})`,
    tree === wholeTree && own("calls") > 0 && counted(own("calls"), "call"),
    metric === "calls" && `${counted(total("calls"), "call")} with all beneath it`,
    tree === wholeTree && total("self_work") > 0 &&
      `work ${showCount(total("self_work"))} (${showShare(total("self_work"), tree.total("self_work")[0])}), ` +
      `of which its own ${showCount(own("self_work"))}`,
    time("total", total, "self_ns", "self_samples"),
    time("self", own, "self_ns", "self_samples"),
    ...ifCpuTime(
      time("CPU total", total, "self_cpu_ns", "self_cpu_samples"),
      time("CPU self", own, "self_cpu_ns", "self_cpu_samples"),
      `self off the CPU ${showTime(offCpu, own("self_samples") - own("self_cpu_samples"))}`),
    own("bytes") && counted(own("bytes"), "byte")];
}

function describeChange(path) {
  const change = (label, sum, key, show) =>
    `${label} ${["old_", ""].map((run) => show(sum(run + key)[path], sum(run + samples)[path])).join(" → ")}`;
  const samples = hasCpuTime && metric !== "blocked" ? "self_cpu_samples" : "self_samples";
  const total = (key) => tree.total(key);
  const { key, noun, mark } = METRICS[isCounted(metric) ? metricNames[0] : metric];
  const chosen = METRICS[metric];
  return [
    chosen.show && change(chosen.noun, total, chosen.key, chosen.show),
    change("calls", (figure) => tree.own(figure), "calls", showCount),
    change("with all beneath it", total, "calls", showCount),
    hasWork && change("work", total, "self_work", showCount),
    change(noun, total, key, showTime) + (tree.own(mark)[path] ? "" : " (within noise)")];
}

function describeInverted(path) {
  const { noun, show = isCounted(metric) ? showCount : showTime } = METRICS[metric];
  const sums = drawn.total(flames.key), [innermost] = drawn.stack(path);
  return [`${noun} of ${sites[innermost].short_name} itself${drawn.parent[path] ? " through these callers" : ""}` +
    `${diff ? ", in both runs together" : ""}: ${show(sums[path])} (${showShare(sums[path], sums[0])})`];
}

function describe(path) {
  const site = drawn.site(path);
  byId("frame-name").textContent = site?.short_name ?? "all";
  byId("frame-name").title = site?.name ?? "";
  const figures = state.inverted ? describeInverted : diff ? describeChange : describeFigures;
  byId("frame-figures").textContent = site
    ? [...figures(path), site.file && `${site.file}:${site.line}`].filter(Boolean).join(" · ")
    : "Point at a frame to see its figures, and click it to zoom. " +
      "With the keyboard, the arrows move, Enter zooms in, and Escape zooms out.";
}

function explainWidths(isNarrowed) {
  const { noun } = METRICS[metric];
  let text = state.inverted ? `A frame in the first row is a function's own ${noun}, and beneath it are its callers`
    : `A frame's width is the ${noun} of that function and of all beneath it`;
  if (diff) text += ", in both runs together";
  if (diff && !state.inverted) text += ". Red has grown, blue has shrunk, and grey is the same or within noise";
  if (isNarrowed && isCounted(metric)) text += ". Only time has a timeline, so these are of all threads and the whole run";
  else if (isNarrowed && !tree.total("self_ns")[0]) text = "No sample is in that span: it is empty, or outside the run";
  else if (isNarrowed) text += ", in the chosen part of the run";
  byId("meaning").textContent = `${text}.`;
}

function colourOf(path) {
  if (!diff || state.inverted) return siteColour(drawn.site(path));
  const { key, mark } = METRICS[metric];
  if (mark && !tree.own(mark)[path]) return NEUTRAL;
  return changeColour(tree.total(`old_${key}`)[path], tree.total(key)[path]);
}

// If a function is chosen, only it is highlighted. Otherwise all that the search finds are.
function markSites() {
  const hasSearch = state.search.trim() !== "";
  passesSearch = hasSearch ? nameTest(state.search) : () => true;
  for (const site of sites) {
    site.passes = !hasSearch || passesSearch(site.short_name, site.name) || site.symbol === state.search;
    site.found = state.function === undefined ? hasSearch && site.passes : site.id === state.function;
  }
}

function describeMatches() {
  if (state.function === undefined && !state.search.trim()) return "";
  const count = sites.filter((site) => site.found).length;
  if (!count) return "No function matches.";
  const share = (run) => {
    const totals = tree.total(run + METRICS[metric].key);
    let sum = 0;
    tree.forEachWith((site) => site.found, (path, isOutermost) => (sum += isOutermost * totals[path]));
    return showShare(sum, totals[0]);
  };
  return `${diff ? `${share("old_")} of the old run and ${share("")} of the new` : share("")} matched, in ${counted(count, "function")}`;
}

function render() {
  state = readAddress();
  metric = metricNames.includes(state.metric) ? state.metric : defaultMetric;
  const choice = [state.from, state.to, state.worker];
  const isNarrowed = timeline && choice.some((value) => value !== undefined);
  const part = isNarrowed && !isCounted(metric) ? choice.join() : "";
  const key = (diff ? "both_" : "") + METRICS[metric].key;
  if (part !== shown.part) tree = part ? timeline.treeOf(...choice) : wholeTree;
  if (part !== shown.part || key !== shown.key || state.inverted !== shown.inverted)
    drawn = state.inverted ? tree.inverted(key) : tree;
  const focus = drawn.find(state.zoom, key);

  byId(`by-${metric}`).checked = true;
  byId("inverted").checked = state.inverted;
  byId("worker").value = state.worker ?? "";
  if (byId("search").value !== state.search) byId("search").value = state.search;
  byId("reset").disabled = !focus;
  markSites();
  byId("matched").textContent = describeMatches();
  explainWidths(isNarrowed);
  if (part !== shown.part) narrowedTable = showNarrowed(tree, follow, passesRow);
  if (state.search !== shown.search) for (const table of [...tables, narrowedTable]) table?.fill();
  if (key !== shown.key)
    for (const table of [tables.find(({ id }) => id === "functions"), narrowedTable]) table?.sortBy(METRICS[metric].order);
  if (state.function !== shown.function || part !== shown.part) showChosen(tree, sites[state.function], follow);
  flames.show(drawn, key, focus, colourOf);
  timeline?.show(...choice, metric === "cpu");
  shown = { ...state, part, key };
}

function change(changes, addsStep = true) {
  writeAddress({ ...state, ...changes }, addsStep);
  render();
}

function changeAndShow(changes) {
  change(changes);
  byId("meaning").scrollIntoView();
}

// These are what a click on a table's cell does, by the form of the cell.
const follow = {
  site: (id) => {
    changeAndShow({ function: id });
    byId("unchoose").focus({ preventScroll: true });
  },
  path: (stack) => changeAndShow({ zoom: stack, inverted: undefined }),
  span: ([from, to]) => changeAndShow({ from, to, zoom: [], metric: "time" }),
};
const passesRow = (name, site) => site?.passes || passesSearch(name);

function showHeading() {
  document.title = byId("title").textContent = diff ? "What changed between two runs" : profile.title;
  const totals = `${counted(profile.calls, "call")} on ${counted(data.counted_paths, "path")}, ` +
    `${showTime(profile.total_ns, profile.samples)} of thread time` +
    (hasCpuTime
      ? `: ${showTime(profile.total_cpu_ns)} on the CPU, ` +
        `${showTime(profile.total_ns - profile.total_cpu_ns)} off it ` +
        `(${showTime(profile.total_ready_ns)} of it ready to run, with no core)`
      : "");
  for (const line of diff?.heading ?? [...(profile.mpi?.sentences ?? []), totals]) element(byId("totals"), "p", line);
  if (data.peak) element(byId("totals"), "p", data.peak);
  if (data.iterations) element(byId("totals"), "p", data.iterations);
  for (const note of (diff ?? data).notes) element(byId("notes"), "li", note);
  for (const sentence of (diff ?? profile).method) element(byId("method"), "p", sentence);
}

showHeading();
const zoom = (path) => change({ zoom: drawn.stack(path) });
const flames = new FlameGraph(describe, zoom);
const timeline = data.timeline && new Timeline(data.timeline, (from, to) => change({ from, to }));
const tables = makeTables(follow, passesRow);
if (data.messages) new HeatMap(data.messages, byId("messages"));
for (const choice of document.getElementsByName("weight")) {
  choice.parentNode.hidden = !metricNames.includes(choice.value);
  choice.onchange = () => change({ metric: choice.value });
}
timeline?.workers.forEach(([name], index) => (element(byId("worker"), "option", name).value = index));
byId("worker").hidden = !(timeline?.workers.length > 1);
byId("worker").onchange = ({ target }) => change({ worker: target.value });
byId("inverted").onchange = ({ target }) => change({ inverted: target.checked ? 1 : undefined, zoom: [] });
// One step of Back takes away a whole search, and not one letter.
byId("search").oninput = ({ target }) => change({ search: target.value, function: undefined }, !state.search);
byId("reset").onclick = () => zoom(0);
byId("unchoose").onclick = () => change({ function: undefined });
// In a field, Escape belongs to the field.
const isField = (target) => target.matches?.("select, [type=search], [type=number]");
window.addEventListener("keydown", ({ key, target }) => key === "Escape" && !isField(target) && zoom(0));
for (const event of ["popstate", "resize"]) window.addEventListener(event, render);
// A browser may put its own memory of the controls back when it returns to the page.
window.addEventListener("pageshow", ({ persisted }) => persisted && render());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
render();
