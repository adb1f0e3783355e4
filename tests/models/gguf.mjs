// A reader of GGUF that shares nothing with the writer under test.
import { readFileSync } from "node:fs";

const NUMBERS = { 0: ["UInt8", 1], 4: ["UInt32LE", 4], 5: ["Int32LE", 4], 6: ["FloatLE", 4], 7: ["UInt8", 1] };
/** Name, and bytes for 32 values. */
const TENSOR_TYPES = { 0: ["F32", 128], 1: ["F16", 64], 2: ["Q4_0", 18], 8: ["Q8_0", 34] };
const [UINT32, STRING, ARRAY] = [4, 8, 9];

export function readGguf(path) {
  const bytes = readFileSync(path);
  let position = 8;
  const take = (length) => {
    position += length;
    return bytes.subarray(position - length, position);
  };
  const count = () => Number(take(8).readBigUInt64LE());
  const times = (length, read) => Array.from({ length }, read);
  const value = (type) => {
    if (type === STRING) return take(count()).toString();
    if (type !== ARRAY) return take(NUMBERS[type][1])[`read${NUMBERS[type][0]}`]();
    const itemType = value(UINT32);
    return times(count(), () => value(itemType));
  };
  const [tensorCount, keyCount] = [count(), count()];
  const metadata = Object.fromEntries(times(keyCount, () => [value(STRING), value(value(UINT32))]));
  const listed = times(tensorCount, () => [value(STRING), times(value(UINT32), count), value(UINT32), count()]);
  const data = bytes.subarray(Math.ceil(position / 32) * 32);
  const tensors = listed.map(([name, shape, code, offset]) => {
    const [type, blockBytes] = TENSOR_TYPES[code];
    return [name, { type, bytes: data.subarray(offset, offset + (shape.reduce((a, b) => a * b) / 32) * blockBytes) }];
  });
  return { metadata, tensors: Object.fromEntries(tensors) };
}

export const floatsOf = ({ bytes }) => [...new Float32Array(Uint8Array.from(bytes).buffer)];
