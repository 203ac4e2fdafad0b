// The timeline: the threads' time in each bin of the run. A piece is a bin, a stack, a lane of
// threads, the kind of a root's entry, three times, and a hundred times its samples.

const AXIS = 18;
const [CPU, BLOCKED, READY] = [0, 1, 2];
const [LATER_ENTRY, UNCOLLECTED_ENTRY] = [0, 8];
const ratio = (part, whole) => (whole ? part / whole : 0);

// Returns the sums of the three times over the parts that have each key.
function sumBy(parts, keyOf) {
  const sums = new Map();
  for (const part of parts) {
    const key = keyOf(part);
    sums.set(key, (sums.get(key) ?? [0, 0, 0]).map((sum, kind) => sum + part.times[kind]));
  }
  return sums;
}

// Shares out the time of a root's uncollected entries as the command does, in RootScaling.cpp.
function scaleByRoots(parts, rootOf) {
  const keyOf = ({ stack, entry }, kind = entry) => `${rootOf(stack)} ${kind}`;
  const sums = sumBy(parts, (part) => keyOf(part));
  for (const part of parts) {
    const [known, more] = [LATER_ENTRY, UNCOLLECTED_ENTRY].map((kind) => sums.get(keyOf(part, kind)) ?? [0, 0, 0]);
    const isKnown = [known[CPU], known[BLOCKED] > (known[BLOCKED] + known[READY]) / 20, known[READY]];
    part.times = part.times.map((ns, kind) => !isKnown[kind] ? ns
      : part.entry === UNCOLLECTED_ENTRY ? 0
      : part.entry === LATER_ENTRY ? ns * (1 + more[kind] / known[kind]) : ns);
  }
}

class Timeline {
  // `onSpan` gets the seconds of a span that was dragged over or typed.
  constructor(source, onSpan) {
    Object.assign(this, source, { canvas: byId("activity") });
    this.startSeconds = this.start_ns / 1e9;
    this.seconds = (this.bins * this.bin_ns) / 1e9;
    this.sumBins();
    byId("timeline").hidden = false;

    let anchor;
    const spanTo = (event) => [anchor, this.secondsAt(event)].sort((a, b) => a - b);
    this.canvas.onpointerdown = (event) => {
      anchor = this.secondsAt(event);
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => anchor !== undefined && this.draw(...spanTo(event));
    this.canvas.onpointerup = (event) => {
      if (anchor === undefined) return;
      const [from, to] = spanTo(event);
      anchor = undefined;
      onSpan(...(to - from > this.seconds / this.bins ? [from, to] : []));
    };
    this.canvas.onpointercancel = () => (anchor = undefined);
    const typed = (id) => (byId(id).valueAsNumber >= 0 ? byId(id).valueAsNumber : undefined);
    byId("from").onchange = byId("to").onchange = () => onSpan(typed("from"), typed("to"));
    byId("whole-run").onclick = () => onSpan();
  }

  secondsAt({ clientX }) {
    const { left, width } = this.canvas.getBoundingClientRect();
    const part = Math.min(Math.max((clientX - left) / width, 0), 1);
    return Number((this.startSeconds + part * this.seconds).toFixed(this.seconds < 1 ? 5 : 3));
  }

  // Fits each thread's times to the length of the span as the command does, in Estimate.cpp.
  fitToSpan(parts, from, to) {
    const sums = sumBy(parts, ({ lane }) => lane);
    for (const part of parts.filter(({ lane }) => this.fits[lane])) {
      const [born, ended, allReady] = this.fits[part.lane], sampled = sums.get(part.lane);
      let left = Math.max(Math.min(ended, to * 1e9) - Math.max(born, from * 1e9), 0);
      const [cpu, blocked, ready] = [sampled[CPU], sampled[BLOCKED], allReady].map((ns) => left - (left = Math.max(left - ns, 0)));
      const shares = part.times.map((ns, kind) => ratio(ns, sampled[kind]));
      const seen = Math.min(sampled[READY], ready);
      const ofUnseen = sampled[CPU] ? shares[CPU]
        : ratio(part.times[BLOCKED] + part.times[READY], sampled[BLOCKED] + sampled[READY]);
      part.times = [shares[CPU] * cpu, shares[BLOCKED] * blocked, shares[READY] * seen + ofUnseen * (ready - seen)];
    }
  }

  piecesOf(worker) {
    const lanes = worker === undefined ? undefined : new Set(this.workers[worker][1]);
    return this.pieces.filter(([, , lane]) => !lanes || lanes.has(lane));
  }

  // The call tree of a span, and of one thread or rank. A bin at its edge counts in part.
  treeOf(from = 0, to = Infinity, worker) {
    const tree = new Tree({ ...this.stacks });
    const [first, last] = [from, to].map((at) => ((at - this.startSeconds) / this.seconds) * this.bins);
    const parts = this.piecesOf(worker).flatMap(([bin, stack, lane, entry, cpu, blocked, ready, samples]) => {
      const part = Math.min(last, bin + 1) - Math.max(first, bin);
      return part > 0 ? [{ stack, lane, entry, samples: (part * samples) / 100, times: [cpu, blocked, ready].map((ns) => part * ns) }] : [];
    });
    this.fitToSpan(parts, from, to);
    const roots = new Int32Array(tree.size);
    for (let path = 1; path < tree.size; ++path) roots[path] = roots[tree.parent[path]] || path;
    if (profile.scaled) scaleByRoots(parts, (stack) => roots[stack]);
    const columns = ["self_ns", "self_cpu_ns", "self_ready_ns", "self_samples", "self_cpu_samples"].map((key) => tree.own(key));
    for (const { stack, samples, times: [cpu, blocked, ready] } of parts) {
      const wall = cpu + blocked + ready;
      [wall, cpu, ready, wall && samples, cpu && samples].forEach((value, i) => (columns[i][stack] += value));
    }
    return tree.divided();
  }

  sumBins(worker) {
    this.worker = worker;
    this.wall = new Float64Array(this.bins);
    this.cpu = new Float64Array(this.bins);
    const parts = this.piecesOf(worker).map(([bin, , lane, , ...times]) => ({ cell: lane * this.bins + bin, times }));
    for (const [cell, [cpu, blocked, ready]] of sumBy(parts, (part) => part.cell)) {
      // A tick's sample overlaps the others, but one thread cannot have more time than has passed.
      const most = this.fits[Math.floor(cell / this.bins)] ? this.bin_ns : Infinity;
      this.wall[cell % this.bins] += Math.min(cpu + blocked + ready, most);
      this.cpu[cell % this.bins] += Math.min(cpu, most);
    }
  }

  show(from, to, worker, showsOnlyCpu) {
    this.showsOnlyCpu = showsOnlyCpu;
    if (worker !== this.worker) this.sumBins(worker);
    byId("from").value = from ?? "";
    byId("to").value = to ?? "";
    byId("whole-run").disabled = from === undefined && to === undefined;
    byId("legend").textContent = `Time on the CPU (orange)${showsOnlyCpu ? "" : " and off it (grey)"} ` +
      `over the run${this.heap.length ? `, and the heap's size (green, up to ${showBytes(Math.max(...this.heap))})` : ""}` +
      ". Drag over a span to narrow the flame graph and the functions.";
    this.draw(from, to);
  }

  draw(from, to) {
    const { clientWidth: width, clientHeight } = this.canvas, height = clientHeight - AXIS;
    const pen = penFor(this.canvas, width, clientHeight);
    const xOf = (at) => ((at - this.startSeconds) / this.seconds) * width;
    const layers = [[this.wall, "#8d99a6"], [this.cpu, "#f08a3c"]].slice(this.showsOnlyCpu ? 1 : 0);
    // One sample can be longer than a bin, so each bin is smoothed with its neighbours.
    const smooth = (values) => values.map((value, bin) =>
      ((values[bin - 1] ?? value) + value + (values[bin + 1] ?? value)) / 3);
    const tallest = Math.max(...smooth(layers[0][0])) || 1;
    for (const [values, colour] of layers) {
      pen.beginPath();
      pen.moveTo(0, height);
      smooth(values).forEach((ns, bin) => pen.lineTo(((bin + 0.5) * width) / this.bins, height * (1 - ns / tallest)));
      pen.lineTo(width, height);
      pen.fillStyle = colour;
      pen.fill();
    }
    const largest = Math.max(...this.heap) || 1;
    pen.beginPath();
    this.heap.forEach((bytes, bin) => pen.lineTo(((bin + 0.5) * width) / this.bins, height - (height - 2) * bytes / largest));
    Object.assign(pen, { strokeStyle: "#1a9850", lineWidth: 2 }).stroke();
    pen.lineWidth = 1;
    pen.fillStyle = pen.strokeStyle = getComputedStyle(byId("legend")).color;
    const step = 10 ** Math.ceil(Math.log10((this.seconds * 20) / width));
    const every = [1, 2, 5].find((times) => (times * step * width) / this.seconds >= 70) * step || 5 * step;
    for (let tick = Math.floor(this.startSeconds / every + 0.99); xOf(tick * every) < width - 30; ++tick) {
      const x = Math.max(xOf(tick * every), 0);
      pen.fillRect(x, height, 1, AXIS - 4);
      pen.fillText(`${Number((tick * every).toPrecision(6))} s`, x + 3, height + AXIS / 2 + 1);
    }
    if ((from === undefined && to === undefined) || from >= to) return;
    const left = xOf(from ?? this.startSeconds), right = xOf(to ?? this.startSeconds + this.seconds);
    pen.fillStyle = "rgb(60 140 230 / 35%)";
    pen.fillRect(left, 0, right - left, height);
    pen.strokeRect(left, 0.5, right - left, height - 1);
  }
}
