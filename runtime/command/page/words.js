// The data, and figures as people read them. Names reach the page only as
// textContent or on the canvas, never as markup.

const byId = (id) => document.getElementById(id);
const profile = JSON.parse(byId("profile").textContent);
profile.paths = profile.paths.map(
  ([parent, site, calls, self_ns, total_ns, self_samples, total_samples]) =>
    ({ parent, site: profile.functions[site], calls, self_ns, total_ns, self_samples,
       total_samples }));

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
