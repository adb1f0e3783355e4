// Approvals that were put off.
import { messageOf, PipitError } from "../error.js";
import type { Call } from "./result.js";

/** A call that waits for `session.resume`. */
export interface Pending extends Call {
  /** Unique everywhere. The tool is given it as `toolCallId`. */
  id: string;
  /** The call as a person reads it, in `lang`. */
  description: string;
  lang: string;
}

export interface Approval {
  approved: boolean;
  /**
   * Takes the id in a store that all your processes share, in one atomic step such as an insert under a unique key.
   * It must give true the first time that it is given an id, and false ever after.
   */
  claim(id: string): boolean | Promise<boolean>;
}

export interface Resumption extends Approval {
  pending: Pending;
  /** Is told once the call can no longer be resumed, whoever has claimed it. */
  onClaimed(): void;
}

export function putOff(call: Omit<Pending, "id">): Pending {
  // randomUUID needs a secure context.
  const random = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
  return { id: `call_${random.join("")}`, ...call };
}

export function checkApproval({ approved, claim }: Partial<Approval>): void {
  if (typeof approved !== "boolean") throw new PipitError("invalid-option", "resume needs `approved`: true or false.");
  if (typeof claim === "function") return;
  const advice = "a function that gives true only the first time that it is given an id, in any of your processes";
  throw new PipitError("invalid-option", `resume needs \`claim\`: ${advice}.`);
}

/** Claims the call, and says whether it may run. A refusal is claimed too, so that no stale copy can approve it. */
export async function settle({ pending, approved, claim, onClaimed }: Resumption): Promise<boolean> {
  let isOurs: unknown;
  try {
    isOurs = await claim(pending.id);
  } catch (cause) {
    throw new PipitError("callback-failed", `claim failed, and nothing ran: ${messageOf(cause)}`, { cause });
  }
  if (typeof isOurs !== "boolean") {
    throw new PipitError("invalid-option", `claim must give true or false, and gave ${typeof isOurs}. Nothing ran.`);
  }
  onClaimed();
  if (!isOurs) throw new PipitError("not-pending", `${pending.id} was already claimed, so nothing ran here.`);
  return approved;
}
