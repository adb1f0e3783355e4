import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Keeps the keyboard's place in the host when the control that had it goes away or is disabled. */
export class FocusKeeper implements ReactiveController {
  #before: Element | null | undefined;

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.#before = this.host.shadowRoot?.activeElement;
  }

  hostUpdated(): void {
    const before = this.#before;
    if (!before || (before.isConnected && !before.matches(":disabled"))) return;
    // The input would bring up a phone's keyboard over the reply.
    const resting = matchMedia("(pointer: coarse)").matches ? ".log" : "textarea";
    (this.#find(".request") ?? this.#find(resting))?.focus({ preventScroll: true });
  }

  /** Goes to a request for approval, unless the person is typing, or is elsewhere in the page. */
  attend(): void {
    const active = this.host.shadowRoot?.activeElement;
    if (active && !(active instanceof HTMLTextAreaElement && active.value)) this.#find(".request")?.focus();
  }

  #find(selector: string): HTMLElement | null | undefined {
    return this.host.shadowRoot?.querySelector<HTMLElement>(selector);
  }
}
