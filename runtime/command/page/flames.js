// The flame graph. Only frames that are in view and wide enough to see are
// drawn, so the cost of a picture does not grow with the profile.

const ROW = 20;
const MIN_WIDTH = 0.5;

function frameColour(site) {
  if (!site) return "#d5dae0";
  if (site.wait) return "#b9c4cf";
  if (site.kind === "folded") return "#d9cfc0";
  let hash = 0;
  for (const letter of site.short_name) hash = (hash * 31 + letter.codePointAt(0)) % 9973;
  const hue = site.kind === "function" ? 12 + (hash % 38) : 150 + (hash % 30);
  return `hsl(${hue} ${site.kind === "function" ? 88 : 45}% ${66 + (hash % 9)}%)`;
}

// Neighbours share their scopes, so those go before the function's own name.
function fitName(name, fits) {
  const outerScope = /^[^:<(]*(<[^:]*>)?::/;
  while (!fits(name) && outerScope.test(name)) name = name.replace(outerScope, "");
  let text = name;
  for (let keep = name.length; keep > 0 && !fits(text); ) text = name.slice(0, --keep) + "…";
  return text;
}

class FlameGraph {
  constructor(onChange) {
    this.onChange = onChange;
    this.canvas = byId("flames");
    this.viewport = byId("viewport");
    const { total_ns, total_cpu_ns, calls } = profile;
    this.top = { total_ns, total_cpu_ns, all_calls: calls, children: [], depth: 0 };
    for (const path of profile.paths) {
      path.above = profile.paths[path.parent] ?? this.top;
      path.above.children.push(path);
      path.children = [];
      path.depth = path.above.depth + 1;
      path.all_calls = path.calls;
    }
    for (const path of profile.paths.slice().reverse())
      if (path.above !== this.top) path.above.all_calls += path.all_calls;
    this.focus = this.top;

    this.canvas.onclick = (event) => this.zoom(this.frameAt(event) ?? this.focus);
    this.canvas.onmousemove = (event) => onChange(this.frameAt(event) ?? this.focus);
    this.canvas.onmouseleave = () => onChange(this.focus);
    this.viewport.onscroll = () => this.draw();
    window.addEventListener("resize", () => this.layOut());
  }

  // `key` is total_cpu_ns, total_ns or all_calls.
  weigh(key) {
    this.key = key;
    this.zoom(this.focus[key] ? this.focus : this.top);
  }

  zoom(path) {
    this.focus = path;
    this.layOut();
    this.onChange(path);
  }

  // The share of the whole that lies at or beneath a site that the search found.
  matchedShare() {
    let sum = 0;
    for (const path of profile.paths) {
      path.covered = path.site.found || path.above.covered;
      if (path.site.found && !path.above.covered) sum += path[this.key];
    }
    return showShare(sum, this.top[this.key]);
  }

  layOut() {
    const width = this.viewport.clientWidth;
    const scale = width / (this.focus[this.key] || 1);
    this.rows = [];
    for (let path = this.focus; path; path = path.above)
      this.rows[path.depth] = [{ path, left: 0, width }];
    for (let depth = this.focus.depth; this.rows[depth]; ++depth) {
      for (let { path, left } of this.rows[depth]) {
        const wide = path.children.filter((child) => child[this.key] * scale >= MIN_WIDTH);
        for (const child of wide.sort((a, b) => b[this.key] - a[this.key])) {
          const frame = { path: child, left, width: child[this.key] * scale };
          (this.rows[depth + 1] ??= []).push(frame);
          left += frame.width;
        }
      }
    }
    byId("extent").style.height = `${this.rows.length * ROW}px`;
    this.draw();
  }

  draw() {
    const { clientWidth, clientHeight, scrollTop } = this.viewport;
    this.canvas.width = clientWidth * devicePixelRatio;
    this.canvas.height = clientHeight * devicePixelRatio;
    const pen = this.canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const end = Math.min(this.rows.length, (scrollTop + clientHeight) / ROW);
    for (let depth = Math.max(0, Math.floor(scrollTop / ROW)); depth < end; ++depth) {
      pen.globalAlpha = depth < this.focus.depth ? 0.6 : 1;
      for (const frame of this.rows[depth]) this.drawFrame(pen, frame, depth * ROW - scrollTop);
    }
  }

  drawFrame(pen, { path: { site }, left, width }, y) {
    pen.fillStyle = site?.found ? "#d98cf0" : frameColour(site);
    pen.fillRect(left, y, width > 3 ? width - 1 : width, ROW - 1);
    if (width < 30) return;
    const text = fitName(site?.short_name ?? "all", (t) => pen.measureText(t).width <= width - 8);
    pen.fillStyle = "#14181c";
    pen.fillText(text, left + 4, y + ROW / 2);
  }

  frameAt({ offsetX: x, offsetY: y }) {
    const row = this.rows[Math.floor((y + this.viewport.scrollTop) / ROW)];
    return row?.find(({ left, width }) => left <= x && x < left + width)?.path;
  }
}
