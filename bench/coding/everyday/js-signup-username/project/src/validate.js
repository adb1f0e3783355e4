export function validateSignup({ username, email, password }) {
  const errors = [];
  if (!username) {
    errors.push("Username is required");
  }
  if (!email || !email.includes("@")) {
    errors.push("Email is invalid");
  }
  if (!password || password.length < 8) {
    errors.push("Password is too short");
  }
  return errors;
}
