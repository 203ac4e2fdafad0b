// The sortable tables. The command makes their cells, as it does for the text report: each is a
// text, or its form, its value and a text.

const FIRST_ROWS = 25;
// These views open sorted by the first of their headings here that the profile has.
const FIRST_ORDERS = { functions: ["cpu", "self"], ranks: ["self_most"], locks: ["waited"] };

function cellText(cell) {
  if (typeof cell === "string") return cell;
  const [form, value, text = ""] = cell;
  if (form === "site") return text;
  const figure = form === "count" ? showCount(Math.abs(value)) : form === "time" ? showTime(Math.abs(value)) : "";
  return text.replace("+-", "±") + figure;
}

const sortKey = (cell) => (typeof cell === "string" || cell[0] === "site" ? cellText(cell) : cell[1]);

// The last cell of a row is its name, which may be that of a site.
function siteOf(row) {
  const name = row.at(-1);
  return typeof name !== "string" && name[0] === "site" ? sites[name[1]] : undefined;
}

class SortableTable {
  // `passes` tests a name against the search. Without it, the rows are neither sorted nor filtered.
  constructor(section, { rows: [headings, ...rows], left_out }, onPick, passes) {
    Object.assign(this, { rows, onPick, passes, limit: FIRST_ROWS });
    const table = element(element(section, "div", "", "scroller"), "table");
    const headRow = element(element(table, "thead"), "tr");
    this.heads = headings.map((heading, index) => {
      const title = heading.replaceAll("_", " "), head = element(headRow, "th", passes ? "" : title);
      if (passes) element(head, "button", title).onclick = () => this.sort(index);
      return head;
    });
    this.body = element(table, "tbody");
    this.more = element(section, "button");
    this.more.onclick = () => {
      this.limit *= 4;
      this.fill();
    };
    if (left_out) element(section, "p", `The text report has ${counted(left_out, "more row")}.`, "remark");
  }

  sort(index) {
    const key = (row) => sortKey(row[index]);
    const before = this.heads[index].getAttribute("aria-sort");
    const ascends = before ? before === "descending" : typeof key(this.rows[0]) === "string";
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[index].setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const sign = ascends ? 1 : -1;
    this.rows.sort((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b))));
    this.fill();
  }

  fill() {
    const rows = this.rows.filter((row) => !this.passes || this.passes(cellText(row.at(-1)), siteOf(row)));
    this.body.replaceChildren();
    for (const row of rows.slice(0, this.limit)) {
      const site = siteOf(row);
      const line = element(this.body, "tr", "", site?.wait ? "wait" : "");
      const texts = row.map(cellText);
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

function makeTables(onPick, passesName) {
  const passes = (name, site) => (site ? site.passes : passesName(name));
  const views = diff?.tables.map((table, index) => ({ id: `diff-${index}`, title: table.title, tables: [table] }));
  return (views ?? data.views).flatMap(({ id, title, remarks, tables }) => {
    const section = element(byId("tables"), "section");
    section.id = id;
    element(section, "h2", title);
    if (remarks) element(section, "p", remarks, "remark");
    return tables.map((table) => {
      if (table.title && ["slowest", "targets", "messages"].includes(id)) element(section, "h3", table.title);
      // The rows of a slow entry belong together, so its table is neither sorted nor filtered.
      const made = new SortableTable(section, table, onPick, id === "slowest" ? undefined : passes);
      const [headings] = table.rows, order = FIRST_ORDERS[id]?.find((heading) => headings.includes(heading));
      if (order) made.sort(headings.indexOf(order));
      return made;
    });
  });
}

function showRelatives(site, onPick) {
  byId("chosen").hidden = !site;
  byId("relatives").replaceChildren();
  if (!site) return;
  byId("chosen-name").textContent = site.name;
  wholeTree.relatives(site).forEach((relatives, side) => {
    const section = element(byId("relatives"), "section");
    section.id = ["callers", "callees"][side];
    element(section, "h3", ["Callers, with its figures for each", "Callees"][side]);
    if (!relatives.length) return element(section, "p", "None.", "remark");
    const rows = relatives.map(({ other, calls, total_ns, total_cpu_ns, samples }) => {
      const time = (ns) => ["time", ns, fewSamplesMark(samples)];
      return [["count", calls], ...ifCpuTime(time(total_cpu_ns)), time(total_ns),
              other ? ["site", other.id, other.short_name] : "[top of a thread]"];
    });
    const headings = ["calls", ...ifCpuTime("total_cpu"), "total", ["caller", "callee"][side]];
    new SortableTable(section, { rows: [headings, ...rows] }, onPick, () => true).sort(1);
  });
}
