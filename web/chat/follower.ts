import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Within this many pixels of its end, a log counts as being there. */
const NEAR = 24;

/** Keeps the end of the host's log in view, unless the person has scrolled up to read. */
export class Follower implements ReactiveController {
  follows = true;
  #log: Element | null | undefined;
  #lastTop = 0;

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  hostUpdated(): void {
    if (!this.#log) this.#watch(this.host.shadowRoot?.querySelector(".log") as Element);
    // A diff draws itself a moment later, and adds to the height.
    requestAnimationFrame(() => this.#scroll());
  }

  #watch(log: Element): void {
    this.#log = log;
    new ResizeObserver(() => this.#scroll()).observe(log);
    log.addEventListener("scroll", () => {
      // Text that arrives moves the end away too, so only a move upwards stops the following.
      const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR;
      this.follows = isAtEnd || (this.follows && log.scrollTop >= this.#lastTop);
      this.#lastTop = log.scrollTop;
    });
  }

  #scroll(): void {
    if (this.follows && this.#log?.querySelector(".reply")) this.#log.scrollTop = this.#log.scrollHeight;
  }
}
