import { messageOf, PipitError } from "../error.js";
import { invalidOption } from "../remote/options.js";

/** The part of a connected `Client` (@modelcontextprotocol/sdk) that is used. */
export interface McpClient {
  listTools(params?: { cursor?: string }, options?: { signal?: AbortSignal }): Promise<McpPage>;
  callTool(
    params: { name: string; arguments?: Record<string, unknown> },
    resultSchema?: undefined,
    options?: { signal?: AbortSignal; timeout?: number },
  ): Promise<unknown>;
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

interface McpResult {
  content?: {
    type: string;
    text?: string;
    uri?: string;
    mimeType?: string;
    resource?: { uri: string; text?: string };
  }[];
  structuredContent?: unknown;
  isError?: boolean;
  resultType?: string;
}

export interface McpOptions {
  /** Goes before each name, to keep the tools of two servers apart. */
  prefix?: string;
  /** Which tools need approval. The default is those that the server marks as destructive. */
  needsApproval?: boolean | ((tool: McpListing) => boolean);
  /** For each call, in milliseconds. The default is the client's own. */
  timeout?: number;
  /** Aborts the listing. */
  signal?: AbortSignal;
}

export interface McpTool {
  description: string;
  inputSchema: object;
  needsApproval: boolean;
  execute(args: Record<string, unknown>, context?: { signal?: AbortSignal }): Promise<unknown>;
}

const MAX_PAGES = 10_000;

/** A server's tools as they are now, for an agent's `tools`. You connect the client and you close it. */
export async function mcpTools(client: McpClient, options: McpOptions = {}): Promise<Record<string, McpTool>> {
  if (typeof client?.listTools !== "function") invalidOption("Pass mcpTools() a connected MCP client.");
  const { prefix = "", needsApproval = isDestructive, timeout } = options;
  const listings = await listAll(client, options.signal);
  return Object.fromEntries(
    listings.map((listing): [string, McpTool] => [
      prefix + listing.name,
      {
        description: listing.description ?? listing.title ?? "",
        inputSchema: listing.inputSchema,
        needsApproval: typeof needsApproval === "function" ? needsApproval(listing) : needsApproval,
        async execute(args, { signal } = {}) {
          const result = await client.callTool({ name: listing.name, arguments: args }, undefined, { signal, timeout });
          return outputOf(result as McpResult);
        },
      },
    ]),
  );
}

function isDestructive({ annotations }: McpListing): boolean {
  return annotations?.destructiveHint === true && annotations.readOnlyHint !== true;
}

async function listAll(client: McpClient, signal?: AbortSignal): Promise<McpListing[]> {
  const pages: McpListing[][] = [];
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  // An empty string is a cursor like any other.
  do {
    if (cursors.has(cursor) || cursors.size === MAX_PAGES) {
      throw new PipitError("limit", `The MCP server's list of tools repeats a page, or has over ${MAX_PAGES} pages.`);
    }
    cursors.add(cursor);
    const page = await client.listTools(cursor === undefined ? undefined : { cursor }, { signal }).catch((cause) => {
      signal?.throwIfAborted();
      const message = `Could not list the MCP server's tools: ${messageOf(cause)}. Is the client connected?`;
      throw new PipitError("connection-failed", message, { cause });
    });
    pages.push(page.tools);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return pages.flat();
}

/** A failure is thrown, so that the model is shown it as any tool's error. */
function outputOf({ content = [], structuredContent, isError, resultType }: McpResult): unknown {
  if (resultType === "input_required") throw new Error("The tool asked for more input, which cannot be given here.");
  // Images and sound would fill the context as base64, so they are only named.
  const texts = content.map(
    ({ type, text, uri, mimeType, resource }) =>
      text ?? resource?.text ?? `[${type}: ${uri ?? resource?.uri ?? mimeType}]`,
  );
  if (isError) throw new Error(texts.join("\n") || "The tool failed and gave no reason.");
  return structuredContent ?? texts.join("\n");
}
