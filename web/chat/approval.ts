import { html, nothing, type ReactiveController, type ReactiveControllerHost } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Call } from "../../bindings/agent/result.js";
import type { ApprovalRequest } from "../../bindings/coding/result.js";
import { type Download, sized } from "./download.js";
import type { Labels } from "./labels/index.js";
import { spaced, valueView, WHOLE } from "./value-view.js";

type Request = Call | ApprovalRequest | ({ type: "download" } & Download);

export interface ApprovalContext {
  signal: AbortSignal;
  description?: string;
}

interface Asking {
  request: Request;
  /** A call in the person's words, with records by their labels. */
  description: string | undefined;
  answer(allowed: boolean): void;
  state: "waiting" | "shown" | "answerable";
}

/** A press that comes sooner after a request appears was aimed at whatever stood there before. */
const SEEING_MS = 600;

/** Questions that a run puts to the person, shown one at a time. */
export class Approvals implements ReactiveController {
  readonly #host: ReactiveControllerHost;
  readonly #onShow: () => void;
  readonly #waiting: Asking[] = [];

  constructor(host: ReactiveControllerHost, onShow: () => void) {
    this.#host = host;
    this.#onShow = onShow;
    host.addController(this);
  }

  /** The question that is shown, if one is. */
  title(labels: Labels): string | undefined {
    const [asking] = this.#waiting;
    return asking && wordsFor(asking.request, labels).title;
  }

  async ask(request: Request, { signal, description }: ApprovalContext): Promise<boolean> {
    if (signal.aborted) return false;
    const { promise: answered, resolve: answer } = Promise.withResolvers<boolean>();
    const asking: Asking = { request, description, answer, state: "waiting" };
    const deny = () => asking.answer(false);
    signal.addEventListener("abort", deny);
    this.#waiting.push(asking);
    this.#host.requestUpdate();
    const allowed = await answered;
    signal.removeEventListener("abort", deny);
    this.#waiting.splice(this.#waiting.indexOf(asking), 1);
    this.#host.requestUpdate();
    return allowed;
  }

  hostUpdated(): void {
    const [asking] = this.#waiting;
    if (asking?.state !== "waiting") return;
    asking.state = "shown";
    this.#onShow();
    setTimeout(() => {
      asking.state = "answerable";
      this.#host.requestUpdate();
    }, SEEING_MS);
  }

  view(labels: Labels) {
    const [asking] = this.#waiting;
    if (!asking) return nothing;
    // A button that is really disabled would drop the focus when it is pressed.
    const isEarly = asking.state !== "answerable";
    // The second click of a slow double click is no answer either.
    const answer = (allowed: boolean) => (click: MouseEvent) => isEarly || click.detail > 1 || asking.answer(allowed);
    const { title, allow, deny } = wordsFor(asking.request, labels);
    return keyed(
      asking,
      html`
        <div class="approval" part="approval" role="group" aria-label=${title}>
          <b>${title}</b>
          <div class="request data" tabindex="0">${requestView(asking, labels)}</div>
          <div class="actions">
            <button class="primary" aria-disabled=${isEarly} @click=${answer(true)}>${allow}</button>
            <button aria-disabled=${isEarly} @click=${answer(false)}>${deny}</button>
          </div>
        </div>
      `,
    );
  }
}

function wordsFor(request: Request, labels: Labels) {
  if (!("type" in request) || request.type !== "download") return { ...labels, title: labels.approval };
  return { title: labels.downloadAsk, allow: sized(labels.download, request, labels), deny: labels.goOnWithout };
}

function requestView({ request, description }: Asking, labels: Labels) {
  if (!("type" in request)) {
    const words = description ?? spaced(request.tool);
    // A description shortens long values and renames others, and what is allowed must be seen as it is.
    const rest = Object.entries(request.args).filter(
      ([, value]) => typeof value === "object" || !words.includes(`: ${value}`),
    );
    return html`<p class="tool" dir="auto">${words}</p>${rest.length > 0 ? valueView(Object.fromEntries(rest), labels, WHOLE) : nothing}`;
  }
  if (request.type === "download") return html`<p>${labels.downloadWhy}</p>`;
  if (request.type === "write") return html`<pipit-diff wrap .path=${request.path} .diff=${request.diff}></pipit-diff>`;
  const lines = "command" in request ? [request.command] : [`git commit: ${request.message}`, ...request.paths];
  return html`<pre>${lines.join("\n")}</pre>`;
}
