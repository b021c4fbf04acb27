// Answers a call through the package's public API, in the form that the native program gives.

export const bytesOf = (file) => (typeof file === "string" ? Buffer.from(file) : Buffer.from(file.hex, "hex"));

function bySection(entries) {
  const sections = {};
  for (const entry of entries) sections[entry.section] = [...(sections[entry.section] ?? []), entry];
  return sections;
}

/** `api` holds the exports of `gpucost` and of `gpucost/import`. */
export function answerWith(api, { call, args, catalog, file }) {
  const values = [...(file === undefined ? [] : [bytesOf(file)]), ...args, ...(catalog ? [{ catalog }] : [])];
  try {
    if (call === "catalog.list") return { result: bySection(api.catalog.list(...values)) };
    if (call === "catalog.get") return { result: bySection([api.catalog.get(...values)]) };
    return { result: api[call](...values) };
  } catch (error) {
    return { issues: error.issues ?? [{ path: "", code: "thrown", message: String(error) }] };
  }
}
