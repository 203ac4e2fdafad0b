// The flame graph. Only frames that are in view and wide enough to see are
// drawn, so the cost of a picture does not grow with the profile. All frames
// are light and all their text is dark, whatever the colour scheme.

const ROW = 20;
const MIN_WIDTH = 0.5;
const NEUTRAL = "#d5dae0", FOUND = "#d98cf0", INK = "#14181c";

function siteColour(site) {
  if (!site) return NEUTRAL;
  if (site.wait) return "#b9c4cf";
  if (["folded", "outside", "probes"].includes(site.kind)) return "#d9cfc0";
  let hash = 0;
  for (const letter of site.short_name) hash = (hash * 31 + letter.codePointAt(0)) % 9973;
  if (site.kind === "function") return `hsl(${12 + (hash % 38)} 88% ${66 + (hash % 9)}%)`;
  if (site.kind === "sampled") return `hsl(${40 + (hash % 25)} 55% ${74 + (hash % 9)}%)`;
  return `hsl(${(site.kind === "library" ? 195 : 150) + (hash % 30)} 45% ${68 + (hash % 9)}%)`;
}

// Red for more and blue for less, the deeper the larger the change is.
function changeColour(before, after) {
  if (before === after) return NEUTRAL;
  const part = Math.abs(after - before) / Math.max(before, after);
  return `hsl(${after > before ? 4 : 212} 90% ${86 - 18 * Math.sqrt(part)}%)`;
}

// Shortens a name until it fits. Neighbouring frames often share their scopes, so scopes are
// dropped before the function's own name is cut.
function fitName(name, fits) {
  const outerScope = /^[^:<(]*(<[^:]*>)?::/;
  while (!fits(name) && outerScope.test(name)) name = name.replace(outerScope, "");
  let text = name;
  for (const letters = [...name]; letters.pop() && !fits(text); ) text = letters.join("") + "…";
  return text;
}

class FlameGraph {
  // `onPoint` gets the path under the mouse or the keyboard's cursor, and `onZoom` one that is chosen.
  constructor(onPoint, onZoom) {
    Object.assign(this, { onPoint, onZoom, canvas: byId("flames"), viewport: byId("viewport") });
    this.canvas.onclick = (event) => onZoom(this.frameAt(event) ?? this.focus);
    this.canvas.onmousemove = (event) => onPoint(this.frameAt(event) ?? this.cursor);
    this.canvas.onmouseleave = () => onPoint(this.cursor);
    this.canvas.onkeydown = (event) => this.press(event);
    this.canvas.onfocus = this.canvas.onblur = this.viewport.onscroll = () => this.draw();
  }

  // Frames are as wide as the total of `key`, and `focus` fills the width.
  show(tree, key, focus, colourOf) {
    const hasMoved = tree !== this.tree || key !== this.key || focus !== this.focus;
    Object.assign(this, { tree, key, focus, colourOf, weights: tree.total(key) });
    if (hasMoved) this.cursor = focus;
    this.layOut();
    // The chosen frame comes near the top, since its callees are what the reader wants to see.
    if (hasMoved) this.viewport.scrollTop = (tree.stack(focus).length - 2) * ROW;
    this.draw();
    this.onPoint(this.cursor);
  }

  childrenByWidth(parent, leastWeight) {
    const { weights } = this;
    return this.tree.children(parent).filter((path) => weights[path] && weights[path] >= leastWeight)
      .sort((a, b) => weights[b] - weights[a]);
  }

  layOut() {
    const width = this.viewport.clientWidth;
    const scale = width / (this.weights[this.focus] || 1);
    this.rows = [];
    let depth = this.tree.stack(this.focus).length;
    for (let path = this.focus, row = depth; row >= 0; path = this.tree.parent[path])
      this.rows[row--] = [{ path, left: 0, width }];
    for (; this.rows[depth]; ++depth) {
      for (const parent of this.rows[depth]) {
        let left = parent.left;
        for (const child of this.childrenByWidth(parent.path, MIN_WIDTH / scale)) {
          const frame = { path: child, left, width: this.weights[child] * scale };
          (this.rows[depth + 1] ??= []).push(frame);
          left += frame.width;
        }
      }
    }
    byId("extent").style.height = `${this.rows.length * ROW}px`;
  }

  draw() {
    const { clientWidth, clientHeight, scrollTop } = this.viewport;
    const pen = penFor(this.canvas, clientWidth, clientHeight);
    const end = Math.min(this.rows.length, (scrollTop + clientHeight) / ROW);
    for (let depth = Math.max(0, Math.floor(scrollTop / ROW)); depth < end; ++depth)
      for (const frame of this.rows[depth]) this.drawFrame(pen, frame, depth * ROW - scrollTop);
  }

  drawFrame(pen, { path, left, width }, y) {
    const site = this.tree.site(path);
    pen.fillStyle = site?.found ? FOUND : this.colourOf(path);
    pen.fillRect(left, y, width > 3 ? width - 1 : width, ROW - 1);
    pen.fillStyle = pen.strokeStyle = INK;
    pen.lineWidth = 2;
    if (path === this.cursor && document.activeElement === this.canvas)
      pen.strokeRect(left + 1, y + 1, Math.max(width - 3, 1), ROW - 3);
    if (width < 30) return;
    const text = fitName(site?.short_name ?? "all", (t) => pen.measureText(t).width <= width - 8);
    pen.fillText(text, left + 4, y + ROW / 2);
  }

  frameAt({ offsetX: x, offsetY: y }) {
    const row = this.rows[Math.floor((y + this.viewport.scrollTop) / ROW)];
    return row?.find(({ left, width }) => left <= x && x < left + width)?.path;
  }

  // The keys also reach frames that are too narrow to be drawn.
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { cursor, tree } = this;
    const depth = tree.stack(cursor).length, focusDepth = tree.stack(this.focus).length;
    const siblings = depth > focusDepth ? this.childrenByWidth(tree.parent[cursor], 0) : [cursor];
    const moves = {
      ArrowUp: () => tree.parent[cursor],
      ArrowDown: () => (depth < focusDepth ? this.rows[depth + 1][0].path : this.childrenByWidth(cursor, 0)[0]),
      ArrowLeft: () => siblings[siblings.indexOf(cursor) - 1],
      ArrowRight: () => siblings[siblings.indexOf(cursor) + 1],
      Home: () => this.focus,
    };
    if (event.key === "Enter" || event.key === " ") this.onZoom(cursor);
    else if (event.key in moves) this.moveCursor(moves[event.key]() ?? cursor);
    else return;
    event.preventDefault();
  }

  moveCursor(path) {
    this.cursor = path;
    const { viewport } = this, top = this.tree.stack(path).length * ROW;
    viewport.scrollTop = Math.min(top, Math.max(viewport.scrollTop, top + ROW - viewport.clientHeight));
    this.draw();
    this.onPoint(path);
  }
}
