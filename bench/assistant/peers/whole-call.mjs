/** Whether streamed JSON has come to its end. It runs in Node and in the page. */
export function isWhole(json) {
  try {
    return typeof JSON.parse(json) === "object";
  } catch {
    return false;
  }
}
