import assert from "node:assert/strict";
import test from "node:test";
import { postSignup } from "./src/routes.js";
import { validateSignup } from "./src/validate.js";

const form = { username: "user1", email: "user1@example.com", password: "long enough" };

test("creates a user", () => {
  const users = [];
  assert.equal(postSignup(form, users).status, 201);
  assert.equal(users.length, 1);
});

test("reports every missing field", () => {
  assert.deepEqual(validateSignup({}), ["Username is required", "Email is invalid", "Password is too short"]);
});

test("limits the username to 20 characters", () => {
  assert.deepEqual(validateSignup({ ...form, username: "u".repeat(20) }), []);
  assert.deepEqual(validateSignup({ ...form, username: "u".repeat(21) }), ["Username is too long"]);
  assert.deepEqual(validateSignup({ ...form, username: "u".repeat(21), email: "" }).sort(), [
    "Email is invalid",
    "Username is too long",
  ]);
});
