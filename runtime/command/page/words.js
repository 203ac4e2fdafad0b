// The data, and figures as people read them. Names reach the page only as
// textContent or on the canvas, never as markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { profile, diff } = data;
const sites = profile.functions;
sites.forEach((site, id) => (site.id = id));
const hasCpuTime = diff ? diff.has_cpu_time : profile.total_cpu_ns !== null;
const hasWork = diff ? diff.has_work : profile.total_work !== null;
const hasHeap = diff ? diff.has_heap : profile.peak_bytes !== null;
const ifCpuTime = (...items) => (hasCpuTime ? items : []);

function element(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) child.className = className;
  return child;
}

// Resizes a canvas to this size in CSS pixels, which clears it, and returns its 2D context.
function penFor(canvas, width, height) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return pen;
}

const showCount = new Intl.NumberFormat("en", { maximumFractionDigits: data.divisor > 1 ? 4 : 1 }).format;
const counted = (count, noun) => `${showCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const fewSamplesMark = (samples) => (samples < profile.few_samples ? "~" : "");
const showShare = (part, whole) => (whole ? (100 * part) / whole : 0).toFixed(1) + "%";

function showTime(ns, samples = Infinity) {
  const mark = fewSamplesMark(samples);
  if (ns >= 1e9) return `${mark}${(ns / 1e9).toFixed(2)} s`;
  if (ns >= 1e6) return `${mark}${(ns / 1e6).toFixed(1)} ms`;
  if (ns >= 1e3) return `${mark}${(ns / 1e3).toFixed(1)} µs`;
  return ns ? `${mark}${Math.round(ns)} ns` : `${mark}0`;
}

function showBytes(bytes) {
  const power = Math.max(Math.floor(Math.log10(bytes) / 3), 0);
  return power ? `${(bytes / 1000 ** power).toFixed(1)} ${"kMGTPE"[power - 1]}B` : `${showCount(bytes)} B`;
}

// Returns the test for a search. Like `--filter`, it takes part of the name that is shown, or a glob
// for that or the whole name, in any case.
function nameTest(search) {
  const text = search.trim().toLowerCase();
  const glob = /[*?[{\\]/.test(text) ? globExpression(text) : null;
  const forms = (name) => [name, name.replace(/@[\w.]+/g, "")];
  return (shown, whole = shown) => whole.toLowerCase() === text ||
    forms(shown).some((form) => form.toLowerCase().includes(text)) ||
    [...forms(shown), ...forms(whole)].some((form) => glob?.test(form));
}

function globExpression(glob) {
  let braces = 0;
  const source = glob.replace(/\\.|\[[!^]?.[^\]]*\]|\*+|[^\w]/gsu, (token) => {
    if (token[0] === "[" && token.length > 1) return token.replace("[!", "[^");
    if (token[0] === "*") return ".*";
    if (token === "?") return ".";
    if (token === "{") return ++braces && "(?:";
    if (token === "," && braces) return "|";
    if (token === "}" && braces) return braces-- && ")";
    return token.replace(/^\\(?=.)/, "").replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  try {
    return new RegExp(`^(?:${source})$`, "is");
  } catch {
    // `operator[` is no glob, but it is fair text to look for.
    return null;
  }
}
