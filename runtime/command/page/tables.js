// The sortable tables. A column is its heading, a row's value, and its text.

const FIRST_ROWS = 25;
const siteOf = (row) => profile.functions[row.function] ?? row;

const countColumn = (heading, key = heading) =>
  [heading, (row) => row[key], (row) => showCount(row[key])];
const timeColumn = (heading, key, samples = () => Infinity) =>
  [heading, (row) => row[key], (row) => showTime(row[key], samples(row))];
const shareColumn = (heading, key, whole = profile.total_ns) =>
  [heading, (row) => row[key], (row) => showShare(row[key], whole)];
const ifCpuTime = (...columns) => (hasCpuTime ? columns : []);
const textColumn = (heading, text) => [heading, text, text];
const nameColumn = (heading) =>
  [heading, (row) => siteOf(row).name, (row) => siteOf(row).short_name];
const rankColumns = (heading, key, show) =>
  ["least", "mean", "most"].map((which) => {
    const value = (row) => row.per_rank[key][which];
    return [`${heading} ${which}`, value, (row) => show(value(row))];
  });

class SortableTable {
  constructor(id, title, rows, sortedBy, columns, onPick) {
    Object.assign(this, { rows, columns, onPick, limit: FIRST_ROWS });
    const section = element(byId("tables"), "section");
    section.id = id;
    element(section, "h2", title);
    const table = element(section, "table");
    const headRow = element(element(table, "thead"), "tr");
    this.heads = columns.map(([heading], index) => {
      const head = element(headRow, "th");
      element(head, "button", heading).onclick = () => this.sort(index);
      return head;
    });
    this.body = element(table, "tbody");
    this.more = element(section, "button");
    this.more.onclick = () => {
      this.limit *= 4;
      this.fill();
    };
    this.sort(columns.findIndex(([heading]) => heading === sortedBy));
  }

  sort(index) {
    const value = this.columns[index][1];
    const before = this.heads[index].getAttribute("aria-sort");
    const ascends = before ? before === "descending" : typeof value(this.rows[0]) === "string";
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[index].setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const sign = ascends ? 1 : -1;
    this.rows.sort((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
    this.fill();
  }

  fill() {
    const rows = this.rows.filter((row) => siteOf(row).found !== false);
    this.body.replaceChildren();
    for (const row of rows.slice(0, this.limit)) {
      const site = siteOf(row);
      const line = element(this.body, "tr");
      line.className = row.wait ? "wait" : "";
      const texts = this.columns.map(([, , show]) => show(row));
      for (const text of texts.slice(0, -1)) element(line, "td", text);
      const name = element(element(line, "td"), "button", texts.at(-1));
      name.title = site.name + (site.file && `\n${site.file}:${site.line}`);
      name.onclick = () => this.onPick(site);
    }
    this.more.hidden = rows.length <= this.limit;
    this.more.textContent = `Show more of ${showCount(rows.length)}`;
  }
}

function makeTables(onPick) {
  const functions = profile.functions.filter((site) => site.on_host);
  const totalSamples = (row) => siteOf(row).total_samples;
  const lockColumns = (samples) => [
    ...["set", "test_ok", "test_failed"].map((key) => countColumn(key)),
    timeColumn("waited", "waited_ns", samples),
    timeColumn("held", "held_ns"),
    ...ifCpuTime(timeColumn("waited on the CPU", "waited_cpu_ns", samples),
                 timeColumn("waited for a core", "waited_ready_ns", samples)),
  ];
  const lockPaths = profile.locks.flatMap((lock) =>
    lock.paths.map((use) => ({ ...use, function: lock.function })));
  const specifications = [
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
      ...ifCpuTime(timeColumn("total CPU", "total_cpu_ns", totalSamples)), nameColumn("root")]],
    ["locks", "Locks", profile.locks, "waited", [
      textColumn("kind", (row) => row.kind), ...lockColumns((row) => siteOf(row).self_samples),
      nameColumn("lock")]],
    ["lock-paths", "Paths that waited for and held locks", lockPaths, "waited", [
      ...lockColumns((row) => profile.paths[row.path].self_samples),
      textColumn("path", (row) => [...row.stack, siteOf(row).name].join(" › "))]],
    ["targets", "Target regions and kernels", profile.targets, "time", [
      countColumn("launches"), timeColumn("time", "duration_ns", totalSamples),
      ...ifCpuTime(timeColumn("total CPU", "total_cpu_ns", totalSamples)),
      countColumn("bytes to", "bytes_to"), countColumn("bytes from", "bytes_from"),
      nameColumn("region")]],
    ["device", "Device functions", profile.device_functions, "calls", [
      textColumn("device", (row) => row.device), countColumn("calls"), nameColumn("function")]],
  ];
  return specifications
    .filter(([, , rows]) => rows.length)
    .map((specification) => new SortableTable(...specification, onPick));
}
