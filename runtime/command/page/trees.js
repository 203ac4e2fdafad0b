// Call trees, as columns of numbers. Path 0 is the top, and each path comes after its parent.

class Tree {
  constructor(columns) {
    this.columns = columns;
    this.size = columns.size;
    this.totals = {};
    this.parent = this.own("parent");
    this.function = this.own("function");
    this.firstChild = new Int32Array(this.size);
    this.nextSibling = new Int32Array(this.size);
    for (let path = this.size - 1; path; --path) {
      this.nextSibling[path] = this.firstChild[this.parent[path]];
      this.firstChild[this.parent[path]] = path;
    }
  }

  // Returns each path's self value of a figure. Blocked time, and the sum of both runs of a diff,
  // are computed when first asked for.
  own(key) {
    const combine = (keys, formula) => {
      const [first, second, third] = keys.map((part) => this.own(part));
      return Float64Array.from(first, (value, path) => formula(value, second[path], third?.[path]));
    };
    const [, run, figure] = /^(both_|old_|)(.*)/.exec(key);
    if (run === "both_") return (this.columns[key] ??= combine([figure, `old_${figure}`], (a, b) => a + b));
    if (figure === "blocked_ns")
      return (this.columns[key] ??= combine(
        ["self_ns", "self_cpu_ns", "self_ready_ns"].map((part) => run + part),
        (wall, cpu, ready) => Math.max(wall - cpu - ready, 0)));
    return (this.columns[key] ??= new Float64Array(this.size));
  }

  // Divides all figures for `--per`, once they are filled in.
  divided() {
    for (const [key, values] of Object.entries(this.columns))
      if (data.divisor > 1 && /^(old_)?(calls|.*_ns|bytes|allocat.*|self_work)$/.test(key))
        this.columns[key] = values.map((value) => value / data.divisor);
    return this;
  }

  // Returns each path's total of a figure: its own value and that of all beneath it.
  total(key) {
    if (!this.totals[key]) {
      const sums = (this.totals[key] = Float64Array.from(this.own(key)));
      for (let path = this.size - 1; path; --path) sums[this.parent[path]] += sums[path];
    }
    return this.totals[key];
  }

  site(path) {
    return path ? sites[this.function[path]] : undefined;
  }

  children(parent) {
    const found = [];
    for (let path = this.firstChild[parent]; path; path = this.nextSibling[path]) found.push(path);
    return found;
  }

  // Returns the functions from the top down to a path. They name it in any tree of the profile.
  stack(path) {
    const ids = [];
    for (; path; path = this.parent[path]) ids.push(this.function[path]);
    return ids.reverse();
  }

  // Returns the longest path that `stack` starts with, and whose total of the figure `key` is not
  // 0.
  find(stack, key) {
    let found = 0;
    for (const id of stack) {
      const next = this.children(found).find((path) => this.function[path] === id);
      if (!next || !this.total(key)[next]) break;
      found = next;
    }
    return found;
  }

  // Visits the paths whose site passes `test`, and tells `visit` whether each is the outermost such
  // path on its stack.
  forEachWith(test, visit) {
    const isCovered = new Uint8Array(this.size);
    for (let path = 1; path < this.size; ++path) {
      isCovered[path] = isCovered[this.parent[path]];
      if (!test(this.site(path))) continue;
      visit(path, !isCovered[path]);
      isCovered[path] = 1;
    }
  }

  // The figures of a function by caller, and those of its callees. Recursion counts once.
  relatives(site) {
    const callers = new Map(), callees = new Map();
    const add = (rows, other, path, countsTime) => {
      const row = rows.get(other) ?? { other, calls: 0, total_ns: 0, total_cpu_ns: 0, samples: 0 };
      rows.set(other, row);
      row.calls += this.own("calls")[path];
      if (!countsTime) return;
      row.total_ns += this.total("self_ns")[path];
      row.total_cpu_ns += this.total("self_cpu_ns")[path];
      row.samples += this.total("self_samples")[path];
    };
    this.forEachWith((other) => other === site, (path, isOutermost) => {
      add(callers, this.site(this.parent[path]), path, isOutermost);
      for (const child of this.children(path)) add(callees, this.site(child), child, isOutermost);
    });
    return [[...callers.values()], [...callees.values()]];
  }
}

const wholeTree = new Tree({ ...data.paths, ...diff?.paths }).divided();
