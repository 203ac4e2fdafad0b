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

  // Returns the tree in which each function's own figure `key` divides among its callers, and theirs.
  inverted(key) {
    const parent = [0], site = [0], weights = [0], children = new Map();
    this.own(key).forEach((weight, path) => {
      let node = 0;
      for (let frame = weight ? path : 0; frame; frame = this.parent[frame]) {
        const edge = node * sites.length + this.function[frame];
        if (!children.has(edge)) {
          children.set(edge, parent.push(node) - 1);
          site.push(this.function[frame]);
          weights.push(0);
        }
        node = children.get(edge);
      }
      weights[node] += weight;
    });
    return new Tree({ size: parent.length, parent, function: site, [key]: weights });
  }

  // Returns a row for each site that `siteOf` gives for one of `paths`. Each path is a pair of its
  // number and whether its total counts, which in recursion only the outermost's does.
  rowsBy(paths, siteOf) {
    const groups = new Map();
    for (const entry of paths) {
      const site = siteOf(entry[0]);
      if (!groups.has(site)) groups.set(site, []);
      groups.get(site).push(entry);
    }
    return [...groups].map(([site, members]) => ({
      site,
      own: (key) => ((values) => members.reduce((sum, [path]) => sum + values[path], 0))(this.own(key)),
      total: (key) => ((values) => members.reduce((sum, [path, counts]) => sum + counts * values[path], 0))(this.total(key)),
    }));
  }

  functions() {
    const paths = [], timesOnPath = new Int32Array(sites.length);
    for (let path = this.firstChild[0]; path; ) {
      paths.push([path, timesOnPath[this.function[path]]++ === 0]);
      let next = this.firstChild[path];
      for (; !next && path; path = this.parent[path]) {
        --timesOnPath[this.function[path]];
        next = this.nextSibling[path];
      }
      path = next;
    }
    return this.rowsBy(paths, (path) => this.site(path));
  }

  // The figures of a function by caller, and those of its callees.
  relatives(site) {
    const calls = [];
    this.forEachWith((other) => other === site, (path, isOutermost) => calls.push([path, isOutermost]));
    const callees = calls.flatMap(([path, counts]) => this.children(path).map((child) => [child, counts]));
    return [this.rowsBy(calls, (path) => this.site(this.parent[path])), this.rowsBy(callees, (path) => this.site(path))];
  }
}

const wholeTree = new Tree({ ...data.paths, ...diff?.paths }).divided();
