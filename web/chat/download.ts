import { html, nothing, type ReactiveControllerHost } from "lit";
import type { RunOptions } from "../../bindings/agent/options.js";
import type { ModelProgress } from "../../bindings/local/files/types.js";
import type { LoadableModel } from "../../bindings/model.js";
import type { Approvals } from "./approval.js";
import type { Labels } from "./labels/index.js";
import { megabytes, progressView } from "./loading-view.js";
import type { ChatEvent } from "./turn.js";

export type Download = Parameters<NonNullable<RunOptions["approveDownload"]>>[0];

const keyOf = ({ name }: Download) => `pipit-chat:declined:${name}`;

/** A label, with the download's size in place of {size}. */
export function sized(label: string, { bytes }: Download, labels: Labels): string {
  return label.replace("{size}", bytes === undefined ? labels.sizeUnknown : `${megabytes(bytes)} MB`);
}

/** A lazy model's download: the question before it, its progress, and the way back after a no. */
export class Downloads {
  readonly #host: ReactiveControllerHost;
  readonly #approvals: Approvals;
  /** Stands in for localStorage where that is blocked. */
  readonly #declined = new Set<string>();
  /** What the latest run did without, and could have used. */
  #offer: { download: Download; model: LoadableModel; hasFailed?: boolean } | undefined;
  #loading: { progress?: ModelProgress } | undefined;

  constructor(host: ReactiveControllerHost, approvals: Approvals) {
    this.#host = host;
    this.#approvals = approvals;
  }

  /** Options for a run that starts now. Those of the app come first. */
  optionsFor(model: unknown, app: Pick<RunOptions, "approveDownload" | "onProgress">): RunOptions {
    this.#offer = undefined;
    return {
      approveDownload: async (download, context) => {
        const isAllowed = await (app.approveDownload?.(download, context) ?? this.#ask(download, context));
        if (!app.approveDownload) this.#offer = { download, model: model as LoadableModel, hasFailed: isAllowed };
        if (isAllowed) this.#show({});
        return isAllowed;
      },
      onProgress: (progress) => {
        this.#show({ progress });
        app.onProgress?.(progress);
      },
    };
  }

  hear({ type }: ChatEvent): void {
    if (type === "model-loaded") this.#show(undefined);
  }

  /** `wasStopped` says that the download did not fail. */
  endRun(wasStopped: boolean): void {
    if (this.#offer && wasStopped) this.#offer.hasFailed = false;
    this.#show(undefined);
  }

  view(isBusy: boolean, labels: Labels) {
    if (this.#loading) return progressView(this.#loading.progress, false, labels);
    const offer = this.#offer;
    if (!offer || offer.model.isLoaded || isBusy) return nothing;
    return html`
      <div class="notice" part="download">
        ${offer.hasFailed ? html`<p class="note" role="status">${labels.downloadFailed}</p>` : nothing}
        <div class="actions"><button @click=${() => this.#load()}>${sized(labels.download, offer.download, labels)}</button></div>
      </div>
    `;
  }

  async #ask(download: Download, { signal }: { signal: AbortSignal }): Promise<boolean> {
    if (this.#isDeclined(download)) return false;
    const isAllowed = await this.#approvals.ask({ type: "download", ...download }, { signal });
    // Stopping the run answers nothing.
    if (!signal.aborted) this.#remember(download, !isAllowed);
    return isAllowed;
  }

  async #load(): Promise<void> {
    const offer = this.#offer;
    if (!offer) return;
    this.#remember(offer.download, false);
    this.#show({});
    await offer.model.load({ onProgress: (progress) => this.#show({ progress }) }).catch((error: unknown) => {
      console.error(error);
      this.#offer = { ...offer, hasFailed: true };
    });
    this.#show(undefined);
  }

  #isDeclined(download: Download): boolean {
    try {
      return this.#declined.has(download.name) || localStorage.getItem(keyOf(download)) !== null;
    } catch {
      return false;
    }
  }

  #remember(download: Download, isDeclined: boolean): void {
    try {
      this.#declined.delete(download.name);
      if (isDeclined) localStorage.setItem(keyOf(download), "");
      else localStorage.removeItem(keyOf(download));
    } catch {
      if (isDeclined) this.#declined.add(download.name);
    }
  }

  #show(loading: { progress?: ModelProgress } | undefined): void {
    this.#loading = loading;
    this.#host.requestUpdate();
  }
}
