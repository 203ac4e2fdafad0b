// All that the reader has chosen is in the address, so that reloading, a link and Back keep it:
//
//   #metric=cpu&zoom=0.4.17&search=mesh&function=17&from=1.5&to=2.25&worker=3&inverted=1

function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const number = (key) => (Number.parseFloat(parts.get(key)) >= 0 ? Number.parseFloat(parts.get(key)) : undefined);
  return {
    metric: parts.get("metric") ?? undefined,
    zoom: parts.get("zoom")?.split(".").map(Number) ?? [],
    search: parts.get("search") ?? "",
    function: sites[number("function")]?.id,
    from: number("from"),
    to: number("to"),
    worker: data.timeline?.workers[number("worker")] && number("worker"),
    inverted: number("inverted") || undefined,
  };
}

// Without `addsStep`, the new state replaces the current one in the browser's history.
function writeAddress(state, addsStep) {
  const parts = new URLSearchParams();
  for (const [key, value] of Object.entries({ ...state, zoom: state.zoom.join(".") }))
    if (value !== undefined && value !== "") parts.set(key, value);
  if (`${parts}` !== location.hash.slice(1)) history[addsStep ? "pushState" : "replaceState"](null, "", `#${parts}`);
}
