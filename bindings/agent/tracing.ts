// OpenTelemetry spans, by its conventions for generative AI. The app brings the tracer, so nothing is imported.
import { messageOf, PipitError } from "../error.js";
import type { Conversation, GenerateReply, ModelTraits, ScoreReply } from "../model.js";
import type { Call, RunResult } from "./result.js";
import { outputText, type ToolEnd } from "./tool.js";

type Attributes = Record<string, string | number | boolean | string[] | undefined>;

/** The part of OpenTelemetry's `Span` that is used. */
export interface Span {
  setAttributes(attributes: Attributes): unknown;
  setStatus(status: { code: number; message?: string }): unknown;
  end(): void;
}

/** The part of OpenTelemetry's `Tracer` that is used. */
export interface Tracer {
  startActiveSpan(
    name: string,
    options: { kind: number; attributes: Attributes },
    work: (span: Span) => unknown,
  ): unknown;
}

export interface TracingOptions {
  /** Gets a span for each run, model call and tool. */
  tracer?: Tracer;
  /** Put messages, arguments, results and error messages in the spans too. They are your users' data. */
  traceContent?: boolean;
}

const KIND = { internal: 0, client: 2 };
const STATUS_ERROR = 2;

interface Operation<Result> {
  operation: string;
  target?: string;
  kind?: number;
  attributes: Attributes;
  outcome(result: Result): Attributes;
  /** What only `traceContent` allows. The result is absent when the work failed. */
  content(result?: Result): Attributes;
}

function trace<Result>(
  { tracer, traceContent }: TracingOptions,
  describe: () => Operation<Result>,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!tracer) return work();
  const { operation, target, kind = KIND.internal, attributes, outcome, content } = describe();
  const start = { kind, attributes: { "gen_ai.operation.name": operation, ...attributes } };
  return tracer.startActiveSpan(target ? `${operation} ${target}` : operation, start, async (span) => {
    let result: Result | undefined;
    try {
      result = await work();
      span.setAttributes(outcome(result));
      return result;
    } catch (error) {
      const type = error instanceof PipitError ? error.code : error instanceof Error ? error.name : "_OTHER";
      span.setAttributes({ "error.type": type });
      span.setStatus({ code: STATUS_ERROR, ...(traceContent && { message: messageOf(error) }) });
      throw error;
    } finally {
      if (traceContent) span.setAttributes(content(result));
      span.end();
    }
  }) as Promise<Result>;
}

function messagesOf(input: { role: string; content: string }[], output?: { text: string; finish: string }): Attributes {
  const parts = (content: string) => [{ type: "text", content }];
  return {
    "gen_ai.input.messages": JSON.stringify(input.map(({ role, content }) => ({ role, parts: parts(content) }))),
    "gen_ai.output.messages":
      output && JSON.stringify([{ role: "assistant", parts: parts(output.text), finish_reason: output.finish }]),
  };
}

const usageOf = ({ usage }: Pick<GenerateReply, "usage">): Attributes => ({
  "gen_ai.usage.input_tokens": usage?.promptTokens,
  "gen_ai.usage.output_tokens": usage?.newTokens,
});

export function traceRun(options: TracingOptions, prompt: string, work: () => Promise<RunResult>) {
  const describe = (): Operation<RunResult> => ({
    operation: "invoke_agent",
    attributes: { "gen_ai.provider.name": "pipit" },
    outcome: (result) => ({
      ...usageOf(result),
      "pipit.stop": result.stop,
      "pipit.steps": result.steps.length,
      "pipit.question.kind": result.question?.kind,
      "pipit.fallback": result.fallback && (result.fallback.error ? "failed" : "asked"),
    }),
    content: (result) =>
      messagesOf([{ role: "user", content: prompt }], result && { text: result.text, finish: "stop" }),
  });
  return trace(options, describe, work);
}

/** `operation` is "chat", or "score" when a local model only weighs texts. */
export function traceModel<Reply extends GenerateReply | ScoreReply>(
  options: TracingOptions,
  operation: string,
  { name, local }: ModelTraits,
  request: Conversation & { maxTokens?: number; temperature?: number },
  work: () => Promise<Reply>,
) {
  const describe = (): Operation<GenerateReply | ScoreReply> => ({
    operation,
    target: name,
    kind: local ? KIND.internal : KIND.client,
    attributes: {
      "gen_ai.provider.name": "pipit",
      "gen_ai.request.model": name,
      "gen_ai.request.max_tokens": request.maxTokens,
      "gen_ai.request.temperature": request.temperature,
    },
    outcome: (reply) => ({
      ...usageOf(reply),
      "gen_ai.response.finish_reasons": "finish" in reply ? [reply.finish] : undefined,
    }),
    content: (reply) => messagesOf(request.messages, reply && "text" in reply ? reply : undefined),
  });
  return trace<Reply>(options, describe, work);
}

export function traceTool(
  options: TracingOptions,
  { tool, args, toolCallId }: Call & { toolCallId: string },
  work: () => Promise<ToolEnd>,
) {
  const describe = (): Operation<ToolEnd> => ({
    operation: "execute_tool",
    target: tool,
    attributes: { "gen_ai.tool.name": tool, "gen_ai.tool.type": "function", "gen_ai.tool.call.id": toolCallId },
    outcome: () => ({}),
    content: (result) => ({
      "gen_ai.tool.call.arguments": JSON.stringify(args),
      "gen_ai.tool.call.result": result && outputText(result.output),
    }),
  });
  return trace(options, describe, work);
}
