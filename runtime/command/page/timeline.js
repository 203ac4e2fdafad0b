// The timeline: all threads' time in each bin of the run. A piece is a bin, a stack, its
// wall-clock time, its CPU time, and a hundred times its samples.

const AXIS = 18;

class Timeline {
  // `onSpan` gets the seconds of a span that was dragged over or typed.
  constructor(source, onSpan) {
    Object.assign(this, source, { canvas: byId("activity") });
    this.startSeconds = this.start_ns / 1e9;
    this.seconds = (this.bins * this.bin_ns) / 1e9;
    this.wall = new Float64Array(this.bins);
    this.cpu = new Float64Array(this.bins);
    for (const [bin, , wall, cpu] of this.pieces) {
      this.wall[bin] += wall;
      this.cpu[bin] += cpu;
    }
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

  // The call tree of a span. A bin at its edge counts in part.
  treeOf(from = 0, to = Infinity) {
    const tree = new Tree({ ...this.stacks });
    const [first, last] = [from, to].map((at) => ((at - this.startSeconds) / this.seconds) * this.bins);
    const columns = ["self_ns", "self_cpu_ns", "self_samples", "self_cpu_samples"].map((key) => tree.own(key));
    for (const [bin, stack, wall, cpu, samples] of this.pieces) {
      const part = Math.min(last, bin + 1) - Math.max(first, bin);
      if (part <= 0) continue;
      [wall, cpu, samples / 100, cpu ? samples / 100 : 0].forEach((value, i) => (columns[i][stack] += part * value));
    }
    return tree.divided();
  }

  show(from, to, showsOnlyCpu) {
    this.showsOnlyCpu = showsOnlyCpu;
    byId("from").value = from ?? "";
    byId("to").value = to ?? "";
    byId("whole-run").disabled = from === undefined && to === undefined;
    byId("legend").textContent = `Time on the CPU (orange)${showsOnlyCpu ? "" : " and off it (grey)"} ` +
      `over the run${this.heap.length ? `, and the heap's size (green, up to ${showBytes(Math.max(...this.heap))})` : ""}` +
      ". Drag over a span to narrow the flame graph.";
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
