import { findValues } from "../../dist/bindings/values/find.js";

export default {
  async fetch(request) {
    const { text, ...options } = await request.json();
    return Response.json(await findValues(text, options));
  },
};
