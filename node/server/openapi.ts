// The API's description. tests/server holds real replies against it.

export const RUN_PATH = "/api/agent/run";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const field = (type: string | string[], description: string, more = {}) => ({ type, description, ...more });
const json = (name: string) => ({ "application/json": { schema: ref(name) } });
const failure = (description: string) => ({ description, content: json("Failure") });

function object(properties: Record<string, object>, required = Object.keys(properties)) {
  return { type: "object", properties, required, additionalProperties: false };
}

const steps = field("array", "The steps taken, in order.", { items: ref("Step") });
const changed_files = field("array", "Paths, relative to the project.", { items: { type: "string" } });

const schemas = {
  RunRequest: object(
    {
      task: field("string", "What to do.", { pattern: "\\S" }),
      allow_write: field(["boolean", "null"], "Lets the run change files, run tests and commit.", { default: false }),
      edit_tests: field(["boolean", "null"], "With allow_write, lets the run change existing tests.", {
        default: false,
      }),
      context: field(["string", "null"], "Text that the model should know for this task."),
      max_steps: field(["integer", "null"], "15 unless the server sets another. 0 and anything over 200 mean 200.", {
        minimum: 0,
      }),
      stream: field(["boolean", "null"], "Answers with server-sent events.", { default: false }),
    },
    ["task"],
  ),
  Step: object({
    iteration: field("integer", "The step's number.", { minimum: 1 }),
    thought: field("string", "Why the step was taken. It may be empty."),
    tool_name: field("string", "The tool that was called."),
    tool_args: field("object", "Its arguments."),
    observation: field("string", 'What it returned. A failure begins with "Error: ".'),
    is_final: field("boolean", "True for a finish step that ended the run."),
  }),
  RunReply: object({
    success: field("boolean", "True when the run ended with an answer and left nothing unfinished."),
    final_answer: field("string", "The answer, or why the run ended without one."),
    iterations_used: field("integer", "The number of steps.", { minimum: 0 }),
    steps,
    stop: field("string", "How the run ended.", {
      enum: ["answer", "unparsable", "denied", "stuck", "max-steps", "tests-failed"],
    }),
    verification: field("string", "What was checked after the last write.", {
      enum: ["not-required", "passed", "failed", "unproven", "syntax-only", "no-tests"],
    }),
    changed_files,
    unfinished: field("array", "The orders in the task that were not carried out.", { items: { type: "string" } }),
    changed_by_commands: field("array", "Files that changed while a command ran.", { items: { type: "string" } }),
    usage: field("object", "model_calls, prompt_tokens, cached_tokens and new_tokens."),
  }),
  Failure: {
    description: "Once a run has begun, steps and changed_files say how far it got.",
    ...object(
      {
        error: object({ code: field("string", "A stable name."), message: field("string", "What to do about it.") }),
        steps,
        changed_files,
      },
      ["error"],
    ),
  },
};

const events = {
  schema: field("string", "A step event for each step, then done or error. x-events gives the JSON data of each."),
  "x-events": { step: ref("Step"), done: ref("RunReply"), error: ref("Failure") },
};

const run = {
  operationId: "runAgent",
  summary: "Carry out a task in the project",
  description: "Runs that write take turns. Disconnecting aborts the run.",
  security: [{ token: [] }],
  requestBody: { required: true, content: json("RunRequest") },
  responses: {
    200: {
      description: "The run ended, with or without success.",
      content: { ...json("RunReply"), "text/event-stream": events },
    },
    400: failure("The body is malformed."),
    401: failure("The token is missing or wrong."),
    403: failure("The Host or Origin is foreign, or allow_write was sent to a read-only server."),
    409: failure("Another process is changing the project."),
    413: failure("The body is over 1 MiB, or does not fit the model's context."),
    415: failure("The Content-Type is not application/json."),
    429: failure("32 runs are in progress or waiting."),
    500: failure("The server failed."),
    502: failure("The model failed."),
    503: failure("The server is stopping."),
    504: failure("The model's server fell silent."),
  },
};

export const openapi = {
  openapi: "3.1.0",
  info: { title: "Pipit coding agent", version: "1" },
  paths: { [RUN_PATH]: { post: run } },
  components: {
    schemas,
    securitySchemes: {
      token: { type: "http", scheme: "bearer", description: "PIPIT_TOKEN, or the token printed at the start." },
    },
  },
};
