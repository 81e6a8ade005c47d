/**
 * Returns a function that gives one instance to all the elements that name the same wasm.
 * @template Box
 * @param {(options?: { wasm: string }) => Promise<Box>} load
 * @returns {(wasm: string | null) => Promise<Box>}
 */
export function shareBoxes(load) {
  /** @type {Map<string | null, Promise<Box>>} */
  const boxes = new Map();
  return (wasm) => {
    const box = boxes.get(wasm) ?? load(wasm === null ? undefined : { wasm });
    boxes.set(wasm, box);
    box.catch(() => boxes.delete(wasm)); // The next element tries again.
    return box;
  };
}
