import { encode, unwrap } from "../boundary.js";
import { core } from "../core.js";
import { messageOf, PipitError } from "../error.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import { invalidOption } from "../remote/options.js";
import { type McpResult, outputOf } from "./mcp-result.js";

/** The part of a connected `Client` that is used, from @modelcontextprotocol/client 2 or @modelcontextprotocol/sdk 1. */
export interface McpClient {
  listTools(params?: { cursor?: string }, options?: RequestOptions): Promise<McpPage>;
  callTool(params: McpCall, ...rest: never[]): Promise<unknown>;
}

interface McpCall {
  name: string;
  arguments?: Record<string, unknown>;
}

interface RequestOptions {
  signal?: AbortSignal;
  timeout?: number;
}

interface McpPage {
  tools: McpListing[];
  nextCursor?: string;
}

export interface McpListing {
  name: string;
  title?: string;
  description?: string;
  inputSchema: object;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

export interface McpOptions {
  /** Goes before each name, to keep the tools of two servers apart. */
  prefix?: string;
  /** Which tools need approval. The default is all but those that the server marks as read-only or not destructive. */
  needsApproval?: boolean | ((tool: McpListing) => boolean);
  /** For each request, in milliseconds. The default is the client's own. */
  timeout?: number;
  /** Aborts the listing. */
  signal?: AbortSignal;
  /** Is told of each tool that is left out, or whose schema is checked only in part. The default is `console.warn`. */
  onWarning?: (message: string, tool: McpListing) => void;
}

export interface McpTool {
  description: string;
  inputSchema: object;
  needsApproval: boolean;
  execute(args: Record<string, unknown>, context?: { signal?: AbortSignal }): Promise<unknown>;
}

const OPTIONS: OptionNames<McpOptions> = {
  prefix: true,
  needsApproval: true,
  timeout: true,
  signal: true,
  onWarning: true,
};
const MAX_PAGES = 10_000;
const DEFINITION_FAULTS = ["invalid-tool", "invalid-schema", "limit"];

/** A server's tools as they are now, for an agent's `tools`. You connect the client and you close it. */
export async function mcpTools(client: McpClient, options: McpOptions = {}): Promise<Record<string, McpTool>> {
  if (typeof client?.listTools !== "function") invalidOption("Pass mcpTools() a connected MCP client.");
  checkOptions("mcpTools", options, OPTIONS);
  // Version 2 would say that such a client has no tools.
  if ("transport" in client && !client.transport) {
    throw new PipitError("connection-failed", "The MCP client is not connected. Await its connect() first.");
  }
  const { prefix = "", needsApproval = mayDestroy, timeout, onWarning = (message) => console.warn(message) } = options;
  const tools: [string, McpTool][] = [];
  for (const listing of await listAll(client, { signal: options.signal, timeout })) {
    const name = prefix + listing.name;
    const warn = (problem: string) => onWarning(`The MCP tool ${JSON.stringify(listing.name)} ${problem}`, listing);
    const inputSchema = await checkableSchema(name, listing.inputSchema, warn);
    if (!inputSchema) continue;
    const tool: McpTool = {
      description: String(listing.description ?? listing.title ?? ""),
      inputSchema,
      needsApproval: typeof needsApproval === "function" ? needsApproval(listing) : needsApproval,
      execute: async (args, { signal } = {}) =>
        outputOf(await callTool(client, { name: listing.name, arguments: args }, { signal, timeout })),
    };
    tools.push([name, tool]);
  }
  return Object.fromEntries(tools);
}

/** The protocol's defaults: a tool is not read-only, and may destroy, unless it says otherwise. */
function mayDestroy({ annotations }: McpListing): boolean {
  return annotations?.readOnlyHint !== true && annotations?.destructiveHint !== false;
}

/** The app cannot correct a server's schema, so one that an agent would refuse must not take the other tools with it. */
async function checkableSchema(name: string, schema: object, warn: (problem: string) => void) {
  try {
    const { parameters, unchecked } = await core().use((api: { relaxTool(definition: string): string }) =>
      unwrap<{ parameters: object; unchecked: string }>(api.relaxTool(encode({ name, parameters: schema ?? {} }))),
    );
    if (unchecked) warn(`has a schema that Pipit checks only in part. Left to its server: ${unchecked}.`);
    return parameters;
  } catch (error) {
    if (!(error instanceof PipitError && DEFINITION_FAULTS.includes(error.code))) throw error;
    warn(`is left out. ${error.message}`);
    return undefined;
  }
}

function callTool(client: McpClient, call: McpCall, options: RequestOptions): Promise<McpResult> {
  // Version 1 takes a result's schema before the options.
  const rest = "getProtocolEra" in client || client.callTool.length === 2 ? [options] : [undefined, options];
  return client.callTool(call, ...(rest as never[])) as Promise<McpResult>;
}

async function listAll(client: McpClient, options: RequestOptions): Promise<McpListing[]> {
  const pages: McpListing[][] = [];
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  // An empty string is a cursor like any other.
  do {
    if (cursors.has(cursor) || cursors.size === MAX_PAGES) {
      throw new PipitError("limit", `The MCP server's list of tools repeats a page, or has over ${MAX_PAGES} pages.`);
    }
    cursors.add(cursor);
    const page = await client.listTools(cursor === undefined ? undefined : { cursor }, options).catch((cause) => {
      options.signal?.throwIfAborted();
      const message = `Could not list the MCP server's tools: ${messageOf(cause)}. Is the client connected?`;
      throw new PipitError("connection-failed", message, { cause });
    });
    pages.push(page.tools);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return pages.flat();
}
