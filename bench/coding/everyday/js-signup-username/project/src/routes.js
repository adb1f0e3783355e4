import { validateSignup } from "./validate.js";

export function postSignup(body, users) {
  const errors = validateSignup(body);
  if (errors.length > 0) {
    return { status: 400, errors };
  }
  users.push({ username: body.username, email: body.email });
  return { status: 201 };
}
