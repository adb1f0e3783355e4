// A run as the HTTP API and `pipit --json` report it. openapi.ts describes these shapes.
import type { Args, Step, Stop } from "../../bindings/agent/result.js";
import type { CodingEvent, CodingResult, Verification } from "../../bindings/coding/result.js";

export interface StepReply {
  iteration: number;
  thought: string;
  tool_name: string;
  tool_args: Args;
  observation: string;
  is_final: boolean;
}

export interface RunReply {
  success: boolean;
  final_answer: string;
  iterations_used: number;
  steps: StepReply[];
  stop: Stop;
  verification: Verification;
  changed_files: string[];
  unfinished: string[];
  changed_by_commands: string[];
  usage: { model_calls: number; prompt_tokens: number; cached_tokens: number; new_tokens: number };
}

export interface Fault {
  code: string;
  message: string;
}

/** Follows a run's events, so that it can also say how far a run got that failed. */
export class RunReport {
  readonly #steps: StepReply[] = [];
  readonly #written = new Set<string>();
  /** A `finish` step waits here: failing tests may yet send the model back to work. */
  #finishing: StepReply | undefined;

  /** Returns the step that this event settles, if there is one. */
  add(event: CodingEvent): StepReply | undefined {
    if (event.type === "file-change") this.#written[event.undone ? "delete" : "add"](event.path);
    if (event.type === "finish-step") {
      const step = stepReply(event.step, this.#steps.length + 1);
      this.#steps.push(step);
      if (step.tool_name !== "finish" || event.step.error !== undefined) return step;
      this.#finishing = step;
    }
    const step = this.#finishing;
    if (!step || (event.type !== "start-step" && event.type !== "finish")) return undefined;
    this.#finishing = undefined;
    step.is_final = event.type === "finish";
    return step;
  }

  reply({ ok, text, stop, verification, changedFiles, unfinished, changedByCommands, usage }: CodingResult): RunReply {
    return {
      success: ok,
      final_answer: text,
      iterations_used: this.#steps.length,
      steps: this.#steps,
      stop,
      verification,
      changed_files: changedFiles,
      unfinished,
      changed_by_commands: changedByCommands,
      usage: {
        model_calls: usage.modelCalls,
        prompt_tokens: usage.promptTokens,
        cached_tokens: usage.cachedTokens,
        new_tokens: usage.newTokens,
      },
    };
  }

  /** What a client must know before it tries again. */
  get progress(): Pick<RunReply, "steps" | "changed_files"> {
    return { steps: this.#steps, changed_files: [...this.#written] };
  }
}

function stepReply({ thought, tool, args, output, error }: Step, iteration: number): StepReply {
  const observation = error === undefined ? String(output ?? "") : `Error: ${error}`;
  return { iteration, thought, tool_name: tool, tool_args: args, observation, is_final: false };
}
