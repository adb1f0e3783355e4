export interface PageTestsOptions {
  /** The address of a folder with Pyodide and pytest, as docs/chat-element.md describes. Python tests need it. */
  python?: string | URL;
}
