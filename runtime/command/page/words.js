// The data, and figures as people read them. Names reach the page only as
// textContent or on the canvas, never as markup.

const byId = (id) => document.getElementById(id);
const profile = JSON.parse(byId("profile").textContent);
profile.paths = profile.paths.map((values) => {
  const path = {};
  profile.path_keys.forEach((key, index) => (path[key] = values[index]));
  path.site = profile.functions[path.function];
  return path;
});
// A profile of format 1 has only wall-clock time.
const hasCpuTime = profile.total_cpu_ns !== null;
const offCpuNs = (row) => row.self_ns - row.self_cpu_ns;
const offCpuSamples = (row) => row.self_samples - row.self_cpu_samples;

function element(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

const showCount = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;
const showShare = (part, whole) => (whole ? (100 * part) / whole : 0).toFixed(1) + "%";

function showTime(ns, samples = Infinity) {
  const mark = samples < profile.few_samples ? "~" : "";
  if (ns >= 1e9) return `${mark}${(ns / 1e9).toFixed(2)} s`;
  if (ns >= 1e6) return `${mark}${(ns / 1e6).toFixed(1)} ms`;
  if (ns >= 1e3) return `${mark}${(ns / 1e3).toFixed(1)} µs`;
  return ns ? `${mark}${Math.round(ns)} ns` : `${mark}0`;
}
