// A job that the smallest real model can do.
const room = { type: "string", enum: ["den", "hall", "attic"] };

export const definition = {
  description: "Dim a room's light.",
  inputSchema: { type: "object", properties: { room }, required: ["room"] },
};

export const tools = { dim: { ...definition, execute: (args) => args } };

export const examples = ["den", "attic"].map((name) => ({
  prompt: `dim the ${name}`,
  tool: "dim",
  args: { room: name },
}));
