import type { ReactiveController, ReactiveControllerHost } from "lit";
import type { SavedSession, Session } from "../../bindings/agent/session.js";
import { Conversation } from "./conversation.js";
import { type AgentSource, type ChatAgent, Loading } from "./loading.js";

/** A conversation to go on with. Null is a new one. */
export type GivenSession = Session | SavedSession | null;

type Host = ReactiveControllerHost & HTMLElement & { agent: AgentSource | undefined };

/** For each agent, the latest conversation of an element that has left the page, by that element's `id`. */
const leftBehind = new WeakMap<ChatAgent, Map<string, { conversation: Conversation; release(): void }>>();

/**
 * Ties an element to its agent and its conversation. Both are looked up on use, so properties can be set in any
 * order, and `send` works straight after.
 */
export class Attachment implements ReactiveController {
  readonly #host: Host;
  readonly #redraw = () => this.#host.requestUpdate();
  #source: AgentSource | undefined;
  #loading: Loading | undefined;
  #conversation: Conversation | undefined;
  /** It waits here until there is an agent that can open it. */
  #given: GivenSession | undefined;
  #refusal: { error: unknown } | undefined;

  constructor(host: Host) {
    this.#host = host;
    host.addController(this);
  }

  get loading(): Loading | undefined {
    const source = this.#host.agent;
    if (source !== this.#source) {
      this.#source = source;
      this.#loading?.watchers.delete(this.#redraw);
      this.#loading = source ? Loading.of(source) : undefined;
      if (this.#host.isConnected) this.#loading?.watchers.add(this.#redraw);
    }
    return this.#loading;
  }

  get conversation(): Conversation | undefined {
    const agent = this.loading?.agent;
    if (this.#conversation?.agent !== agent) this.#replace(agent && this.#resume(agent));
    if (this.#conversation && this.#given !== undefined && !this.#refusal) this.#open(this.#conversation, this.#given);
    return this.#refusal ? undefined : this.#conversation;
  }

  /** Why the given session cannot be opened. Until it is replaced nothing is sent, so nothing is saved over it. */
  get refusal(): { error: unknown } | undefined {
    return this.conversation ? undefined : this.#refusal;
  }

  give(session: GivenSession | undefined): void {
    this.#given = session;
    this.#refusal = undefined;
    this.#redraw();
  }

  hostConnected(): void {
    const conversation = this.#conversation;
    const shelf = conversation && leftBehind.get(conversation.agent);
    if (shelf?.get(this.#host.id)?.conversation === conversation) shelf?.delete(this.#host.id);
    this.#loading?.watchers.add(this.#redraw);
    this.#redraw();
  }

  hostDisconnected(): void {
    this.#loading?.watchers.delete(this.#redraw);
    const conversation = this.#conversation;
    if (!conversation) return;
    const shelf = leftBehind.get(conversation.agent) ?? new Map();
    leftBehind.set(conversation.agent, shelf);
    shelf.set(this.#host.id, { conversation, release: () => (this.#conversation = undefined) });
    // No one could stop a run that has left the page. An element that only moves is back by the next microtask.
    queueMicrotask(() => this.#host.isConnected || conversation.stop());
  }

  #resume(agent: ChatAgent): Conversation {
    const shelf = leftBehind.get(agent);
    const left = shelf?.get(this.#host.id);
    shelf?.delete(this.#host.id);
    left?.release();
    return left?.conversation ?? new Conversation(agent);
  }

  #open(current: Conversation, given: GivenSession): void {
    try {
      // A framework hands back what the element has just told it, and that must not restart the conversation.
      if (!current.holds(given)) this.#replace(new Conversation(current.agent, given));
      this.#given = undefined;
    } catch (error) {
      current.stop();
      this.#refusal = { error };
    }
  }

  #replace(conversation: Conversation | undefined): void {
    this.#conversation?.stop();
    this.#conversation = conversation;
    if (conversation) conversation.onChange = this.#redraw;
  }
}
