// The tables that follow the reader's choice: the functions of a span, and the callers, callees and
// source text of one function.

// Returns a table of the `rows` of a tree. A diff has each figure for both runs.
function tableOf(rows, name, hasCalls) {
  const time = (sum, key, samples) => (row, run) =>
    ["time", row[sum](run + key), fewSamplesMark(row[sum](run + samples))];
  const figures = Object.entries({
    calls: hasCalls && ((row, run) => ["count", row.own(`${run}calls`)]),
    cpu: hasCpuTime && time("own", "self_cpu_ns", "self_cpu_samples"),
    self: !(diff && hasCpuTime) && time("own", "self_ns", "self_samples"),
    total_cpu: hasCpuTime && time("total", "self_cpu_ns", "self_cpu_samples"),
    total: !(diff && hasCpuTime) && time("total", "self_ns", "self_samples"),
  }).filter(([, cell]) => cell);
  const runs = diff ? [["old_", "old_"], ["", "new_"]] : [["", ""]];
  const columns = figures.flatMap(([heading, cell]) => runs.map(([run, title]) => [title + heading, (row) => cell(row, run)]));
  return { rows: [[...columns.map(([heading]) => heading), name], ...rows.map((row) =>
    [...columns.map(([, cell]) => cell(row)), row.site ? ["site", row.site.id, row.site.short_name] : "[top of a thread]"])] };
}

// Returns the table of the functions in a narrowed tree, or nothing for the whole tree.
function showNarrowed(tree, follow, passes) {
  const isNarrowed = tree !== wholeTree;
  byId("narrowed").hidden = !isNarrowed;
  byId("tables").classList.toggle("of-whole-run", isNarrowed);
  byId("narrowed-table").replaceChildren();
  if (!isNarrowed) return undefined;
  const rows = tree.functions().filter((row) => row.total("self_ns"));
  const table = new SortableTable(byId("narrowed-table"), tableOf(rows, "function", false), follow, passes);
  table.sortBy(["cpu"]);
  return table;
}

function showSource(site) {
  const listings = data.sources?.filter(({ functions }) => functions.includes(site.id));
  if (!listings?.length && site.kind === "function" && hasCpuTime && !diff) {
    const why = listings ? "No sample with a source line fell in it, or --source did not name it."
      : "To see its text here, make the page with --source.";
    element(byId("source"), "p", why, "remark");
  }
  for (const { file, problem, lines } of listings ?? []) {
    element(byId("source"), "h3", `Its own CPU time in the whole run, by line of ${file}`);
    if (problem) element(byId("source"), "p", problem, "remark");
    const body = element(element(element(byId("source"), "div", "", "scroller"), "table"), "tbody");
    const most = lines.reduce((largest, [, ns]) => Math.max(largest, ns), 1);
    for (const [number, ns, samples, text] of lines) {
      const row = element(body, "tr");
      for (const cell of [ns ? showTime(ns / data.divisor, samples) : "", number, text]) element(row, "td", cell);
      row.style.background = `rgb(240 138 60 / ${(45 * ns) / most}%)`;
    }
  }
}

function showChosen(tree, site, follow) {
  byId("chosen").hidden = !site;
  for (const id of ["relatives", "source"]) byId(id).replaceChildren();
  if (!site) return;
  Object.assign(byId("chosen-name"), { textContent: site.short_name, title: site.name });
  tree.relatives(site).forEach((rows, side) => {
    const section = element(byId("relatives"), "section");
    section.id = ["callers", "callees"][side];
    element(section, "h3", ["Callers, with its figures for each", "Callees"][side]);
    if (!rows.length) return element(section, "p", "None.", "remark");
    new SortableTable(section, tableOf(rows, ["caller", "callee"][side], tree === wholeTree), follow, () => true)
      .sortBy(side ? ["new_total_cpu", "new_total", "total_cpu", "total"] : ["new_cpu", "new_self", "cpu", "self"]);
  });
  showSource(site);
}
