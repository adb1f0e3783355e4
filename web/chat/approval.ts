import { html, nothing, type ReactiveControllerHost } from "lit";
import type { Call } from "../../bindings/agent/result.js";
import type { ApprovalRequest } from "../../bindings/coding/result.js";
import type { Labels } from "./labels.js";
import { argumentLines } from "./turn-view.js";

type Request = Call | ApprovalRequest;

/** Questions that a run puts to the person, shown one at a time. */
export class Approvals {
  readonly #host: ReactiveControllerHost;
  readonly #waiting: { request: Request; answer(allowed: boolean): void }[] = [];

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  get isAsking(): boolean {
    return this.#waiting.length > 0;
  }

  async ask(request: Request, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return false;
    let deny = () => {};
    const allowed = await new Promise<boolean>((answer) => {
      deny = () => answer(false);
      signal.addEventListener("abort", deny);
      this.#waiting.push({ request, answer });
      this.#host.requestUpdate();
    });
    signal.removeEventListener("abort", deny);
    this.#waiting.splice(
      this.#waiting.findIndex((question) => question.request === request),
      1,
    );
    this.#host.requestUpdate();
    return allowed;
  }

  view(labels: Labels) {
    const [question] = this.#waiting;
    if (!question) return nothing;
    return html`
      <div class="approval" role="group" aria-label=${labels.approval}>
        <b>${labels.approval}</b>${requestView(question.request)}
        <div class="actions">
          <button class="primary" @click=${() => question.answer(true)}>${labels.allow}</button>
          <button @click=${() => question.answer(false)}>${labels.deny}</button>
        </div>
      </div>
    `;
  }
}

function requestView(request: Request) {
  const text = (...lines: string[]) => html`<pre tabindex="0">${lines.join("\n")}</pre>`;
  if (!("type" in request)) return text(request.tool, argumentLines(request.args));
  if (request.type === "write") return html`<pipit-diff .path=${request.path} .diff=${request.diff}></pipit-diff>`;
  return request.type === "tests" ? text(request.command) : text(`git commit: ${request.message}`, ...request.paths);
}
