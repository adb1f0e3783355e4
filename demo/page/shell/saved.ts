import { notify } from "./notices.js";

/** A small value in localStorage. The format's version is in the key, so no version overwrites another's. */
export class Saved<T> {
  readonly #key: string;
  #value: T;

  /** `onChange` hears of changes made in other tabs. */
  constructor(name: string, initial: T, onChange?: () => void) {
    this.#key = `pipit-demo/1/${name}`;
    this.#value = this.#read() ?? initial;
    if (!onChange) return;
    addEventListener("storage", ({ key }) => {
      if (key !== this.#key) return;
      this.#value = this.#read() ?? initial;
      onChange();
    });
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      notify(
        "The browser's storage is full or blocked, so this change lasts only until you close the page.",
        "problem",
      );
    }
  }

  #read(): T | null {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }
}
