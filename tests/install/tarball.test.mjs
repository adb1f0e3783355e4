// These run in one process, so that they share one installation.
import "./contents.mjs";
import "./servers.mjs";
import "./pages.mjs";
