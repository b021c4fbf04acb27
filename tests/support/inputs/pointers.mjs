// JSON Pointers into plain data.

export const pointerTo = (parent, key) => `${parent}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** Every value below the root, with its `pointer`, and the `parent` and `key` that hold it. */
export function placesIn(parent, at = "") {
  if (parent === null || typeof parent !== "object") return [];
  return Object.entries(parent).flatMap(([key, value]) => {
    const pointer = pointerTo(at, key);
    return [{ pointer, parent, key, value }, ...placesIn(value, pointer)];
  });
}
