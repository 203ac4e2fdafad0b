// The sortable tables. The command makes their cells, as it does for the text report: each is a
// text, or its form, its value and a text.

const FIRST_ROWS = 25;
// These views open sorted by the first of their headings here that the profile has.
const FIRST_ORDERS = { functions: ["cpu", "self"], ranks: ["self_most"], locks: ["waited"] };

function cellText(cell) {
  if (typeof cell === "string") return cell;
  const [form, value, text = ""] = cell;
  if (form === "site" || form === "path") return text;
  const figure = form === "count" ? showCount(Math.abs(value)) : form === "time" ? showTime(Math.abs(value)) : "";
  return text.replace("+-", "±") + figure;
}

const sortKey = (cell) => (typeof cell === "string" || ["site", "path"].includes(cell[0]) ? cellText(cell) : cell[1]);

// The last cell of a row is its name, which may be that of a site.
function siteOf(row) {
  const name = row.at(-1);
  return typeof name !== "string" && name[0] === "site" ? sites[name[1]] : undefined;
}

class SortableTable {
  // `follow` has a function for each form of cell that can be clicked. `passes` tests a name against
  // the search. Without it, the rows are neither sorted nor filtered.
  constructor(section, { rows: [headings, ...rows], left_out, minor = [] }, follow, passes) {
    Object.assign(this, { headings, rows, minor, follow, passes, limit: FIRST_ROWS });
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

  // Sorts by the first of `wanted` that the table has, with the largest first.
  sortBy(wanted = []) {
    const index = this.headings.indexOf(wanted.find((heading) => this.headings.includes(heading)));
    if (index < 0 || !this.rows.length) return this.fill();
    this.heads[index].removeAttribute("aria-sort");
    this.sort(index);
  }

  // A narrow screen has only two figures: the one that orders the rows, and the next.
  columnClasses() {
    const sorted = this.heads.findIndex((head) => head.hasAttribute("aria-sort"));
    const usual = [...this.headings.keys()].slice(0, -1).filter((index) => !this.minor[index] || index === sorted);
    const timed = usual.find((index) => this.rows[0]?.[index][0] === "time");
    const start = Math.max(Math.min(usual.indexOf(sorted < 0 ? timed : sorted), usual.length - 2), 0);
    const chief = [...usual.slice(start, start + 2), this.headings.length - 1];
    return this.headings.map((_, index) => (chief.includes(index) ? "" : usual.includes(index) ? "usual" : "minor"));
  }

  fill() {
    const rows = this.rows.filter((row) => !this.passes || this.passes(cellText(row.at(-1)), siteOf(row)));
    const classes = this.columnClasses();
    this.heads.forEach((head, index) => (head.className = classes[index]));
    this.body.replaceChildren();
    for (const row of rows.slice(0, this.limit)) {
      const site = siteOf(row);
      const line = element(this.body, "tr", "", site?.wait ? "wait" : "");
      row.forEach((cell, index) => {
        const follow = typeof cell !== "string" && this.follow[cell[0]];
        const place = element(line, "td", follow ? "" : cellText(cell), classes[index]);
        if (!follow) return;
        const link = element(place, "button", cellText(cell));
        link.onclick = () => follow(cell[1]);
        if (cell[0] === "site") link.title = site.name + (site.file && `\n${site.file}:${site.line}`);
      });
    }
    this.more.hidden = rows.length <= this.limit;
    this.more.textContent = `Show more of ${counted(rows.length, "row")}`;
  }
}

function makeTables(follow, passes) {
  const views = diff?.tables.map((table, index) => ({ id: `diff-${index}`, title: table.title, tables: [table] }));
  return (views ?? data.views).flatMap(({ id, title, remarks, tables }) => {
    const section = element(byId("tables"), "section");
    section.id = id;
    element(section, "h2", title);
    if (remarks) element(section, "p", remarks, "remark");
    return tables.map((table) => {
      if (table.title && tables.length + (id === "slowest") > 1) element(section, "h3", table.title);
      // The rows of a slow entry belong together, so its table is neither sorted nor filtered.
      const made = new SortableTable(section, table, follow, id === "slowest" ? undefined : passes);
      made.sortBy(FIRST_ORDERS[id]);
      return Object.assign(made, { id });
    });
  });
}
