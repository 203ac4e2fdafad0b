// The sortable tables. A column is its heading, a row's value, and its text.

const FIRST_ROWS = 25;
const siteOf = (row) => sites[row.function] ?? (row.short_name === undefined ? undefined : row);

const countColumn = (heading, key = heading) =>
  [heading, (row) => row[key], (row) => showCount(row[key])];
const timeColumn = (heading, key, samples = () => Infinity) =>
  [heading, (row) => row[key] ?? -1, (row) => (row[key] === null ? "-" : showTime(row[key], samples(row)))];
const shareColumn = (heading, key, whole = profile.total_ns) =>
  [heading, (row) => row[key], (row) => showShare(row[key], whole)];
const ifCpuTime = (...columns) => (hasCpuTime ? columns : []);
const ifAny = (rows, key, ...columns) => (rows.some((row) => row[key]) ? columns : []);
const textColumn = (heading, text) => [heading, text, text];
const nameColumn = (heading) =>
  [heading, (row) => siteOf(row)?.name ?? "", (row) => siteOf(row)?.short_name ?? "[top of a thread]"];
const rankColumns = (heading, key, show) =>
  ["least", "mean", "most"].map((which) => {
    const value = (row) => row.per_rank[key][which];
    return [`${heading} ${which}`, value, (row) => show(value(row))];
  });

class SortableTable {
  // Rows keep their order if `sortedBy` is no heading, and cannot be sorted if it is null.
  constructor(section, rows, sortedBy, columns, onPick, isShown = () => true) {
    Object.assign(this, { rows, columns, onPick, isShown, limit: FIRST_ROWS });
    const table = element(element(section, "div", "", "scroller"), "table");
    const headRow = element(element(table, "thead"), "tr");
    this.heads = columns.map(([heading], index) => {
      const head = element(headRow, "th", sortedBy === null ? heading : "");
      if (sortedBy !== null) element(head, "button", heading).onclick = () => (this.sort(index), this.fill());
      return head;
    });
    this.body = element(table, "tbody");
    this.more = element(section, "button");
    this.more.onclick = () => {
      this.limit *= 4;
      this.fill();
    };
    const first = columns.findIndex(([heading]) => heading === sortedBy);
    if (first >= 0) this.sort(first);
  }

  sort(index) {
    const value = this.columns[index][1];
    const before = this.heads[index].getAttribute("aria-sort");
    const ascends = before ? before === "descending" : typeof value(this.rows[0]) === "string";
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[index].setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const sign = ascends ? 1 : -1;
    this.rows.sort((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
  }

  fill() {
    const rows = this.rows.filter(this.isShown);
    this.body.replaceChildren();
    for (const row of rows.slice(0, this.limit)) {
      const site = siteOf(row);
      const line = element(this.body, "tr", "", row.wait ? "wait" : "");
      const texts = this.columns.map(([, , show]) => show(row));
      for (const text of site ? texts.slice(0, -1) : texts) element(line, "td", text);
      if (!site) continue;
      const name = element(element(line, "td"), "button", texts.at(-1));
      name.title = site.name + (site.file && `\n${site.file}:${site.line}`);
      name.onclick = () => this.onPick(site);
    }
    this.more.hidden = rows.length <= this.limit;
    this.more.textContent = `Show more of ${counted(rows.length, "row")}`;
  }
}

function addSection(id, title) {
  const section = element(byId("tables"), "section");
  section.id = id;
  element(section, "h2", title);
  return section;
}

// The number in a cell of the text report, such as `~12.3ms` or `+5.0%`.
function cellValue(text) {
  const [, number, unit] = /^(?:~|\+-)?([-+]?[\d.]+)(us|ms|s|)/.exec(text) ?? [];
  return number ? number * { us: 1e3, ms: 1e6, s: 1e9, "": 1 }[unit] : 0;
}

// Writes such a cell as the page's other figures are written.
const restyle = (text) => text.replace("+-", "±").replace(/(?<=\d)([num]?s)$/, " $1").replace(" us", " µs")
  .replace(/(?<=^[-+]?)\d+$/, (digits) => showCount(BigInt(digits)));

let sitesByName;

// Shows a table as the text report has it. `passes` tests a name against the search.
function addTextTable(section, { rows: [headings, ...cells], left_out }, onPick, passes, keepsOrder) {
  // A short name that several functions share stands for none of them.
  sitesByName ??= sites.reduce((found, { short_name, id }) =>
    found.set(short_name, found.has(short_name) ? undefined : id), new Map());
  const rows = cells.map((row) => ({ row, function: sitesByName.get(row.at(-1)) }));
  const columns = headings.map((heading, index) => {
    const title = heading.replaceAll("_", " "), cell = ({ row }) => row[index];
    if (heading === "host" || index === headings.length - 1) return textColumn(title, cell);
    return [title, (line) => cellValue(cell(line)),
            /^(tid|pid|rank)$/.test(heading) ? cell : (line) => restyle(cell(line))];
  });
  const table = new SortableTable(section, rows, keepsOrder ? null : "", columns, onPick,
    (line) => keepsOrder || (siteOf(line) ? siteOf(line).passes : passes(line.row.at(-1))));
  if (left_out) element(section, "p", `The text report has ${counted(left_out, "more row")}.`, "remark");
  return table;
}

function tableSpecifications() {
  const functions = sites.filter((site) => site.on_host);
  const totalSamples = (row) => siteOf(row).total_samples;
  const lockColumns = (samples) => [
    ...["set", "test_ok", "test_failed"].map((key) => countColumn(key)),
    timeColumn("waited", "waited_ns", samples),
    timeColumn("held", "held_ns"),
    ...ifCpuTime(timeColumn("blamed", "blamed_ns"), timeColumn("waited on the CPU", "waited_cpu_ns", samples),
                 timeColumn("waited for a core", "waited_ready_ns", samples)),
  ];
  const lockPaths = profile.locks.flatMap((lock) =>
    lock.paths.map((use) => ({ ...use, function: lock.function })));
  const isKernel = (row) => siteOf(row).kind === "kernel";
  const regions = profile.targets.filter((row) => !isKernel(row));
  const launchColumns = [countColumn("launches"), timeColumn("time", "duration_ns", totalSamples),
                         countColumn("bytes to", "bytes_to"), countColumn("bytes from", "bytes_from")];
  return [
    ["functions", "Functions", functions, hasCpuTime ? "CPU" : "self", [
      countColumn("calls"),
      ...ifCpuTime(
        timeColumn("CPU", "self_cpu_ns", (row) => row.self_cpu_samples),
        shareColumn("CPU %", "self_cpu_ns", profile.total_cpu_ns),
        timeColumn("total CPU", "total_cpu_ns", (row) => row.total_cpu_samples),
        ["off CPU", offCpuNs, (row) => showTime(offCpuNs(row), offCpuSamples(row))]),
      timeColumn("self", "self_ns", (row) => row.self_samples), shareColumn("self %", "self_ns"),
      timeColumn("total", "total_ns", totalSamples), shareColumn("total %", "total_ns"),
      nameColumn("function")]],
    ["ranks", "Per rank or process", functions.filter((site) => site.per_rank), "self most", [
      ...rankColumns("calls", "calls", showCount), ...rankColumns("self", "self_ns", showTime),
      ...ifCpuTime(...rankColumns("CPU", "self_cpu_ns", showTime)),
      nameColumn("function")]],
    ["roots", "Context roots", profile.roots, "total", [
      countColumn("entries"), countColumn("collected"),
      timeColumn("total", "total_ns", totalSamples),
      ...ifCpuTime(timeColumn("total CPU", "total_cpu_ns", totalSamples)),
      ...ifAny(profile.roots, "timed", timeColumn("median", "p50_ns"), timeColumn("99th percentile", "p99_ns"),
               timeColumn("maximum", "max_ns")),
      nameColumn("root")]],
    ["locks", "Locks", profile.locks, "waited", [
      textColumn("kind", (row) => row.kind), ...lockColumns((row) => siteOf(row).self_samples),
      nameColumn("lock")]],
    ["lock-paths", "Paths that waited for and held locks", lockPaths, "waited", [
      ...lockColumns((row) => wholeTree.own("self_samples")[row.path + 1]),
      textColumn("path", (row) => [...row.stack, siteOf(row).name].join(" › "))]],
    ["targets", "Target regions", regions, "time", [
      ...launchColumns, ...ifAny(regions, "host_launches", countColumn("on the host", "host_launches")),
      ...ifCpuTime(timeColumn("total CPU", "total_cpu_ns", totalSamples)), nameColumn("region")]],
    ["kernels", "Kernels", profile.targets.filter(isKernel), "on the device", [
      ...launchColumns, timeColumn("on the device", "device_ns"), timeColumn("waited", "waited_ns"),
      nameColumn("kernel")]],
    ["device", "Device functions", profile.device_functions, "calls", [
      textColumn("device", (row) => row.device), countColumn("calls"), nameColumn("function")]],
  ];
}

function makeTables(onPick, passes) {
  if (diff)
    return diff.tables.map((table, index) => addTextTable(addSection(`diff-${index}`, table.title), table, onPick, passes));
  const figures = tableSpecifications().filter(([, , rows]) => rows.length).map(([id, title, ...table]) =>
    new SortableTable(addSection(id, title), ...table, onPick, (row) => siteOf(row).passes));
  const views = data.views.flatMap(({ id, title, remarks, tables }) => {
    const section = addSection(id, title);
    if (remarks) element(section, "p", remarks, "remark");
    return tables.map((table) => {
      if (id === "slowest") element(section, "h3", table.title);
      return addTextTable(section, table, onPick, passes, id === "slowest");
    });
  });
  return [...figures, ...views];
}

function showRelatives(site, onPick) {
  byId("chosen").hidden = !site;
  byId("relatives").replaceChildren();
  if (!site) return;
  byId("chosen-name").textContent = site.name;
  wholeTree.relatives(site).forEach((rows, side) => {
    const section = element(byId("relatives"), "section");
    section.id = ["callers", "callees"][side];
    element(section, "h3", ["Callers, with its figures for each", "Callees"][side]);
    if (!rows.length) return element(section, "p", "None.", "remark");
    new SortableTable(section, rows, hasCpuTime ? "total CPU" : "total", [
      countColumn("calls"), ...ifCpuTime(timeColumn("total CPU", "total_cpu_ns", (row) => row.samples)),
      timeColumn("total", "total_ns", (row) => row.samples), nameColumn(["caller", "callee"][side])], onPick).fill();
  });
}
