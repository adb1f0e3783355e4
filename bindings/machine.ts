// A program in the core, stepped. bindings/embind/common/machine.cpp is the other side.
import { encode } from "./boundary.js";

/** What crosses: JSON, and the typed array that was its member `bytes`. */
export interface Packet {
  json: string;
  bytes?: Uint8Array;
}

/** It may be on another thread, unless its program streams. */
export interface Machine {
  start(program: string, input: Packet): Packet | Promise<Packet>;
  resume(outcome: Packet): Packet | Promise<Packet>;
  stream?(text: string): string;
  delete(): void;
}

interface WasmMachine {
  start(program: string, input: string, bytes: Uint8Array): string;
  resume(outcome: string, bytes: Uint8Array): string;
  stream(text: string): string;
  bytes(): Uint8Array | undefined;
  delete(): void;
}

export interface MachineApi {
  Machine: new () => WasmMachine;
}

const NO_BYTES = new Uint8Array();

export function newMachine(api: MachineApi): Machine {
  const machine = new api.Machine();
  const received = (json: string) => ({ json, bytes: machine.bytes()?.slice() });
  return {
    start: (program, { json, bytes = NO_BYTES }) => received(machine.start(program, json, bytes)),
    resume: ({ json, bytes = NO_BYTES }) => received(machine.resume(json, bytes)),
    stream: (text) => machine.stream(text),
    delete: () => machine.delete(),
  };
}

/** `wrap` gives the JSON that the value is to be in. */
export function packetOf(value: unknown, wrap = (inner: unknown) => inner): Packet {
  const array = (value as { bytes?: unknown } | undefined)?.bytes;
  if (!ArrayBuffer.isView(array)) return { json: encode(wrap(value)) };
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  return { json: encode(wrap({ ...(value as object), bytes: "" })), bytes };
}
